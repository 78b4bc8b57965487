import TouchConfig
import TouchProtocol
import TouchTools
import TouchValues

extension Command {
    private static var surfaceOptions: [Option] {
        [.socket, Option("surface", "NAME", "Only this surface (default: all)")]
    }

    static var lock: Command {
        Command(
            "lock", "Ignore touches, as for cleaning",
            details: """
                Only regions with 'while_locked' or 'critical' go on working, and other gestures under way are cancelled. A touch
                still wakes the screen. The lock outlasts a restart of the daemon.
                """,
            options: surfaceOptions + [Option("for", "DURATION", "Unlock after this long, such as 30s or 2min")],
            examples: ["touchd lock --for 30s": "Wipe the screen"], run: lockSurfaces)
    }

    static var unlock: Command {
        Command(
            "unlock", "End a lock", details: "Fingers that are down at that moment press nothing.",
            options: surfaceOptions, examples: ["touchd unlock": "Take touches again"]
        ) { arguments throws(CommandError) in try arguments.daemon.ask(.setLocked(false, surface: arguments["surface"]))
        }
    }

    static var idle: Command {
        Command(
            "idle", "Make the screen idle now",
            details:
                "Clients get 'idle', and the next touch wakes the surface, as after the region file's 'idle' time.",
            options: surfaceOptions, examples: ["touchd idle": "Go dark at closing time"]
        ) { arguments throws(CommandError) in try arguments.daemon.ask(.setIdle(true, surface: arguments["surface"])) }
    }

    static var wake: Command {
        Command(
            "wake", "Wake the screen", details: "Clients get 'wake', and the times to 'dim' and 'idle' start over.",
            options: surfaceOptions, examples: ["touchd wake": "Light up when a motion sensor fires"]
        ) { arguments throws(CommandError) in try arguments.daemon.ask(.setIdle(false, surface: arguments["surface"])) }
    }

    private static func lockSurfaces(_ arguments: Arguments) throws(CommandError) {
        try arguments.daemon.lock(arguments["surface"], for: arguments.duration())
    }
}
