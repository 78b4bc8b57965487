import TouchProtocol
import TouchValues

extension Command {
    static var enable: Command {
        Command(
            "enable", "Switch regions on", operands: ["[REGION...]"],
            details:
                """
                All of it happens at once, or none of it. The change lasts until the daemon stops, or the file says
                otherwise. A REGION that is no region's name is a glob, and a name wins over a glob that matches it too.
                """,
            options: [
                .socket,
                Option("disable", "REGION", "Switch this one off in the same step; may be repeated", repeats: true),
                Option("reset", nil, "First put every region back as the file has it"),
            ],
            examples: [
                "touchd enable settings --disable home": "Turn a page", "touchd enable --reset": "Undo all switching",
            ]
        ) { arguments throws(CommandError) in
            guard !arguments.operands.isEmpty || arguments.has("reset") else {
                throw .usage("name a region, or give --reset")
            }
            try switchRegions(on: arguments.operands, off: arguments.all("disable"), arguments)
        }
    }

    static var disable: Command {
        Command(
            "disable", "Switch regions off", operands: ["REGION..."],
            details:
                "Their children go with them, and their gestures under way are cancelled. 'touchd enable' undoes it.",
            options: [.socket], examples: ["touchd disable 'key-*'": "Ignore the regions whose names match"]
        ) { arguments throws(CommandError) in
            try switchRegions(on: [], off: arguments.operands, arguments)
        }
    }

    private static func switchRegions(on: [String], off: [String], _ arguments: Arguments) throws(CommandError) {
        func isPlain(_ word: String) -> Bool { Glob.escaping(word) == word }
        let names = Set(
            (on + off).allSatisfy(isPlain) ? [] : try arguments.status(withRegions: true).regions.map(\.name))
        func expanded(_ words: [String], sparing others: [String]) throws(CommandError) -> [String] {
            var result: [String] = []
            for word in words {
                guard !isPlain(word) && !names.contains(word) else {
                    result.append(word)
                    continue
                }
                let matches = names.filter(Glob(word).matches)
                guard !matches.isEmpty else { throw .failure("no region matches \(word.quoted)") }
                result += matches.subtracting(others)
            }
            return result
        }
        let (enable, disable) = (try expanded(on, sparing: off), try expanded(off, sparing: on))
        _ = try arguments.ask(.setEnabled(enable: enable, disable: disable, reset: arguments.has("reset")))
    }
}
