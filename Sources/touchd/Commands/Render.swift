import TouchCore
import TouchTools

extension Command {
    static var render: Command {
        Command(
            "render", "Draw a region file as an SVG picture",
            details: """
                Frames are dashed, hit shapes filled, hit_slop is a halo, and dead zones are hatched. With a recording,
                a heat map shows where people touch, and each region has its hits, its near misses and the landings
                within 5 mm that missed it. Up to 50 touches are also drawn with their paths.
                """,
            options: [
                .config, Option("replay", "REC", "Also draw the touches of this recording"), .surface, .size, .enable,
                .disable, Option("all", nil, "Draw disabled regions too"),
                Option("live", nil, "Draw the running daemon's file, as it is switched, scrolled and set now"), .socket,
            ],
            examples: [
                "touchd render --config panel.yaml --replay misses.evemu > panel.svg": "See where people really press"
            ], run: draw)
    }

    private static func draw(_ arguments: Arguments) throws(CommandError) {
        let showsAll = arguments.has("all")
        if arguments.has("live") {
            if let stray = ["config", "replay", "size", "enable", "disable"].first(where: arguments.has) {
                throw .usage("--live draws the daemon's own state, so --\(stray) cannot go with it")
            }
            return try Console.write(
                SVG.text(of: arguments.daemon, surface: arguments["surface"], showingDisabled: showsAll))
        }
        guard !arguments.has("socket") else { throw .usage("--socket needs --live") }
        let configuration = try arguments.switching(arguments.configuration())
        guard let path = arguments["replay"] else {
            return try Console.write(SVG(try arguments.layout(of: configuration), showingDisabled: showsAll).text())
        }
        guard !arguments.has("size") else {
            throw .usage("--size cannot go with --replay, whose device gives the size")
        }
        let surface = try arguments.surfaceName(in: configuration)
        try Console.write(SVG.text(ofRecording: path, configuration, surface: surface, showingDisabled: showsAll))
    }
}
