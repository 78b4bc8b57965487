import TouchProtocol

extension Command {

    static var enable: Command {
        Command(
            "enable", "Switch regions on", operands: ["[REGION...]"],
            details:
                "All of it happens at once, or none of it. The change lasts until the daemon stops, or the file says otherwise.",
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
            _ = try arguments.ask(
                .setEnabled(
                    enable: arguments.operands, disable: arguments.all("disable"), reset: arguments.has("reset")))
        }
    }

    static var disable: Command {
        Command(
            "disable", "Switch regions off", operands: ["REGION..."],
            details:
                "Their children go with them, and their gestures under way are cancelled. 'touchd enable' undoes it.",
            options: [.socket], examples: ["touchd disable keypad": "Ignore the keypad while the screen is cleaned"]
        ) { arguments throws(CommandError) in
            _ = try arguments.ask(.setEnabled(enable: [], disable: arguments.operands, reset: false))
        }
    }

}
