import TouchCore
import TouchRecordings
import TouchSystem
import TouchValues

extension SVG {
    /// The regions as a recording leaves them, with its touches.
    package static func text(
        ofRecording path: String, _ configuration: Configuration, surface: String?, showingDisabled: Bool
    ) throws(CommandError) -> String {
        let touches = TouchMap()
        let engine = Engine(configuration, output: touches, log: PipelineLog(warn: Log().warning))
        let layout = try reportingFirst(on: path) { () throws(Diagnostic) in
            let playback = try Playback(
                Recording.read(from: Recording.file(at: path), at: path), into: engine, surface: surface)
            touches.follow(playback.pipeline)
            playback.runToEnd()
            if let failure = playback.failure { throw failure }
            return playback.pipeline.layout
        }
        return SVG(layout, showingDisabled: showingDisabled, touches: touches).text()
    }

    /// A square for each place with landings, from pale yellow for one to dark red for the most.
    var heat: [String] {
        guard let touches, let most = touches.landings.values.max() else { return [] }
        let shades = ["#fde047", "#fbbf24", "#f97316", "#dc2626", "#991b1b"]
        return touches.landings.sorted { ($0.key.row, $0.key.column) < ($1.key.row, $1.key.column) }.map {
            square, count in
            let share = (Double(count - 1) / Double(max(most - 1, 1))).squareRoot()
            let corner = SurfacePoint.zero + Vector(x: Double(square.column), y: Double(square.row)) * touches.side
            let area = attributes(of: Rect(origin: corner, size: Size(width: touches.side, height: touches.side)))
            return
                #"<rect \#(area) fill="\#(shades[(share * 4).rounded().whole])" opacity="\#((0.3 + 0.4 * share).brief)"/>"#
        }
    }
}
