import TouchCore
import TouchTools

extension Command {
    static var render: Command {
        Command(
            "render", "Draw a region file as an SVG picture",
            details: """
                Frames are dashed, hit shapes filled, hit_slop is a halo, and dead zones are hatched. With a recording,
                each landing and its path has the colour of the region that got it, or grey if none did, and lists are
                drawn as the recording leaves them.
                """,
            options: [
                .config, Option("replay", "REC", "Also draw the touches of this recording"), .surface, .size, .enable,
                .disable, Option("all", nil, "Draw disabled regions too"),
            ],
            examples: [
                "touchd render --config panel.yaml --replay misses.evemu > panel.svg": "See where people really press"
            ], run: draw)
    }

    private static func draw(_ arguments: Arguments) throws(CommandError) {
        let configuration = try arguments.switching(arguments.configuration())
        let showsAll = arguments.has("all")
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
