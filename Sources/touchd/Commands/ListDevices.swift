import TouchTools

extension Command {
    static var devices: Command {
        Command(
            "devices", "List the input devices, and say which are used",
            details:
                "For each touch device: its surface or why it has none, its protocol, ranges and size, and a line for the region file.",
            options: [.config, .json],
            examples: ["sudo touchd devices": "See every device, with no need to join the group input"]
        ) { arguments throws(CommandError) in
            try DeviceReport.printAll(try arguments.configuration(), asJSON: arguments.has("json"))
        }
    }
}
