import TouchProtocol
import TouchSystem
import TouchTools
import TouchValues

extension Command {
    static var watch: Command {
        Command(
            "watch", "Print the daemon's events as they happen",
            details:
                "Subscribes and prints, and reconnects whenever the daemon comes back. Each filter may be repeated.",
            options: [
                .socket, Option("json", nil, "Print the lines as they come from the socket"),
                Option("map", nil, "Draw the regions, fingers and gestures in the terminal, whose mouse is a finger"),
                Option("region", "GLOB", "Only gestures of these regions", repeats: true),
                Option(
                    "type", "T", "Only events of this type", repeats: true,
                    choices: Subscription.types),
                Option(
                    "phase", "P", "Only gesture events of this phase", repeats: true,
                    choices: Phase.allCases.map(\.rawValue)),
            ],
            examples: [
                "touchd watch --map": "See what the panel feels",
                "touchd watch --json --region 'key-*' --phase ended | jq -r .region":
                    "Print the name of each key that is pressed",
            ], run: watchEvents)
    }

    private static func watchEvents(_ arguments: Arguments) throws(CommandError) {
        if arguments.has("map") {
            guard !arguments.has("json") else { throw .usage("--map and --json cannot go together") }
            guard Descriptor.output.isInteractive else { throw .usage("--map needs a terminal") }
        }
        func list(_ option: String) -> [String]? { arguments.has(option) ? arguments.all(option) : nil }
        do { _ = try Subscription(regions: list("region"), types: list("type"), phases: list("phase")) } catch {
            throw .usage(error.message)
        }
        let hasFilter = ["region", "type", "phase"].contains(where: arguments.has)
        let filter = Request.Operation.subscribe(regions: list("region"), types: list("type"), phases: list("phase"))

        let style: Watcher.Style = arguments.has("map") ? .map : arguments.has("json") ? .json : .lines
        try Watcher.run(socket: arguments["socket"], style: style, filter: hasFilter ? filter : nil)
    }
}
