import TouchTools

extension Command {
    static var status: Command {
        Command(
            "status", "Show the daemon's devices, regions, clients and counters",
            details: """
                Overflows are times when the kernel dropped input. Ghosts are touches that were too brief or far out of
                range. Coalesced lines, and dropped clients, mean that a client reads too slowly. With --check, it fails and
                says why if a surface has no device, a contact is stuck, a grab is not held, a file on disk is not the
                one in force, or the state folder cannot be written.
                """,
            options: [
                .socket, .json, Option("check", nil, "Only say whether the panel works, also by the exit status"),
            ],
            examples: ["touchd status --check": "What a monitoring system runs"]
        ) { arguments throws(CommandError) in
            try arguments.daemon.printStatus(asJSON: arguments.has("json"), checking: arguments.has("check"))
        }
    }
}
