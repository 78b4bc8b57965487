import TouchConfig
import TouchTools
import TouchValues

extension Command {
    static var tap: Command {
        Command(
            "tap", "Touch a region or a point of the running daemon", operands: ["NAME|X", "[Y]"],
            details: """
                The touch does all that a finger's would, so it needs root, or a user in the region file's 'control'. It fails
                if the region is covered, switched off or out of sight.
                """,
            options: [.socket, .surface, Option("for", "DURATION", "Stay down for this long (default: 50ms)")],
            examples: [
                "sudo touchd tap play": "Check a panel over SSH",
                "sudo touchd tap 400 240 --for 2s": "Make a long press",
            ]
        ) { arguments throws(CommandError) in
            let (place, duration) = (
                try places(arguments.operands, count: 1)[0], try arguments.duration() ?? .milliseconds(50)
            )
            try RemoteFinger(on: arguments.daemon, surface: arguments["surface"]).tap(place, for: duration)
        }
    }

    static var drag: Command {
        Command(
            "drag", "Drag a finger on the running daemon", operands: ["FROM", "TO..."],
            details: "Each of the two places is a region's name, or X and Y. It needs the same rights as 'touchd tap'.",
            options: [
                .socket, .surface, Option("for", "DURATION", "Take this long (default: 200ms)"),
                Option("flick", nil, "Lift without resting first, so that a list coasts"),
            ],
            examples: [
                "sudo touchd drag 300 400 300 100": "Scroll a list", "sudo touchd drag volume 700 420": "Move a slider",
            ]
        ) { arguments throws(CommandError) in
            let (ends, duration) = (
                try places(arguments.operands, count: 2), try arguments.duration() ?? .milliseconds(200)
            )
            try RemoteFinger(on: arguments.daemon, surface: arguments["surface"])
                .drag(from: ends[0], to: ends[1], for: duration, flicks: arguments.has("flick"))
        }
    }

    /// Reads `count` places. Two numbers are a point, unless there is just one word for each place.
    private static func places(_ words: [String], count: Int) throws(CommandError) -> [RemoteFinger.Place] {
        var (places, rest): ([RemoteFinger.Place], _) = ([], words[...])
        while let word = rest.popFirst() {
            if rest.count >= count - places.count, let x = Double(decimal: word),
                let y = rest.first.flatMap({ Double(decimal: $0) })
            {
                rest.removeFirst()
                places.append(.point(SurfacePoint(x: x, y: y)))
            } else {
                places.append(.region(word))
            }
        }
        guard places.count == count else { throw .usage("a place is a region's name, or two numbers for X and Y") }
        return places
    }
}
