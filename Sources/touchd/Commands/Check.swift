import TouchConfig
import TouchCore
import TouchProtocol
import TouchTools
import TouchValues

extension Command {
    static var check: Command {
        Command(
            "check", "Report every error in a region file", operands: ["[FILE]"],
            details: """
                Also warns of what is valid but surely a mistake, such as a region that is wholly covered. Only errors
                make it fail. FILE is /etc/touchd/regions.yaml unless given; '-' is standard input.
                """,
            options: [
                Option("config", "FILE", "The same as FILE"), .json,
                Option("daemon", nil, "Instead, fail unless the running daemon has its region file in force"), .socket,
            ],
            examples: [
                "touchd check panel.yaml && sudo cp panel.yaml /etc/touchd/regions.yaml":
                    "Install a file if it is sound"
            ],
            run: validate)
    }

    /// Asks the daemon about its file, since only it knows which that is. A whole `status` waits for a reload.
    private static func askDaemon(_ arguments: Arguments) throws(CommandError) {
        guard arguments.operands.isEmpty && !arguments.has("config") && !arguments.has("json") else {
            throw .usage("--daemon asks about the daemon's own file, so FILE and --json cannot go with it")
        }
        let status = try arguments.daemon.status(withRegions: true)
        if let problem = status.configError {
            throw .failure("the region file is not in force: \(problem)")
        }
        try Console.write("\(status.config?.printable ?? "the region file"): in force\n")
    }

    private static func validate(_ arguments: Arguments) throws(CommandError) {
        guard !arguments.has("daemon") else { return try askDaemon(arguments) }
        guard !arguments.has("socket") else { throw .usage("--socket needs --daemon") }
        let file = ConfigFile(path: arguments.operands.first ?? arguments["config"])
        try file.check(asJSON: arguments.has("json"))
    }
}
