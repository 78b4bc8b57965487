import TouchConfig
import TouchCore
import TouchProtocol
import TouchTools

extension Command {
    static var replay: Command {
        Command(
            "replay", "Print the events of a recording", operands: ["REC"],
            details: """
                Takes a recording through the same code as a live device, with no socket and no waiting, and prints JSON
                lines. REC is from 'touchd record', evemu-record, evtest or 'libinput record'; '-' is standard input.
                """,
            options: [
                Option("config", "FILE", "The region file (default: the built-in one)"), .surface, .enable, .disable,
                .explain,
            ],
            examples: ["touchd replay bug.evemu --config panel.yaml --explain": "Find out why a gesture did not fire"],
            run: printEvents)
    }

    private static func printEvents(_ arguments: Arguments) throws(CommandError) {
        let configuration = try arguments.switching(arguments.has("config") ? arguments.configuration() : .builtIn)
        let surface = try arguments.surfaceName(in: configuration)
        try EventPrinter.replay(
            arguments.operands[0], configuration, surface: surface, explains: arguments.has("explain"))
    }
}
