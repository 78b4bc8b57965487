import TouchConfig
import TouchTools

extension Command {
    static var doctor: Command {
        Command(
            "doctor", "Find what is wrong with this machine's set-up",
            details: """
                Looks at the region file, the units, the socket, groups and permissions, the devices and uinput. Each
                finding comes with the command or setting that mends it. Fails if any is an error.
                """,
            options: [.config, .socket, .json],
            examples: ["sudo touchd doctor": "Also see which program has grabbed a device"]
        ) { arguments throws(CommandError) in
            try SetupCheck(file: ConfigFile(path: arguments["config"]), socket: arguments["socket"])
                .print(asJSON: arguments.has("json"))
        }
    }
}
