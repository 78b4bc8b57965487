import TouchTools

extension Command {
    static var enable: Command {
        Command(
            "enable", "Switch regions on", operands: ["[REGION...]"],
            details:
                """
                All of it happens at once, or none of it. The change lasts until a reboot, or until the file says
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
            try arguments.daemon.switchRegions(
                on: arguments.operands, off: arguments.all("disable"), reset: arguments.has("reset"))
        }
    }

    static var disable: Command {
        Command(
            "disable", "Switch regions off", operands: ["REGION..."],
            details:
                "Their children go with them, and their gestures under way are cancelled. 'touchd enable' undoes it.",
            options: [.socket], examples: ["touchd disable 'key-*'": "Ignore the regions whose names match"]
        ) { arguments throws(CommandError) in
            try arguments.daemon.switchRegions(on: [], off: arguments.operands)
        }
    }
}
