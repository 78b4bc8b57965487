import TouchConfig
import TouchTools

extension Command {
    static var exec: Command {
        Command(
            "exec", "Run commands, press keys and set the backlight on gestures", operands: ["BINDINGS"],
            details: """
                Connects as a client, and runs the commands of the bindings file as the calling user. An event reaches a
                command only through variables such as TOUCHD_REGION, TOUCHD_X and TOUCHD_EVENT. Keys and clicks need
                access to /dev/uinput, and the backlight the group video. The file is reloaded when it is saved.
                """,
            options: [.socket, Option("check", nil, "Only report the errors in the file")],
            examples: ["touchd exec ~/.config/touchd/bindings.yaml": "What the user unit touchd-exec.service does"]
        ) { arguments throws(CommandError) in
            let program = BindingsProgram(path: arguments.operands[0])
            if arguments.has("check") { try program.check() } else { try program.run(socket: arguments["socket"]) }
        }
    }

}
