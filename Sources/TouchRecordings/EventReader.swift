import TouchCore
import TouchValues

/// Finds the header and the events among the lines of a log, which may be pasted from a bug report.
struct EventReader {
    var lines: LineReader
    /// Whether a line between the start of the header and the first event was passed over.
    private var isHeaderInterrupted = false
    /// Every format reads the lines until one of them finds an event.
    private var formats: [any RecordingFormat] = [EvemuFormat(), EvtestFormat(), LibinputFormat()]
    private var chosen: (any RecordingFormat)?
    private var prefix = LinePrefix()
    private var foreignTool: Diagnostic?
    /// Where the first text that is no part of the recording is.
    private(set) var firstPassedOver: Mark?

    init(lines: LineReader) { self.lines = lines }

    /// The device as the lines before the first event describe it. Another recorder's header will do.
    var header: (device: DeviceDescription, isWhole: Bool) {
        let ranked = [chosen].compactMap { $0 } + formats
        let format = ranked.first { !$0.device.axes.isEmpty } ?? ranked.first { !$0.device.codes.isEmpty } ?? chosen
        return (format?.device ?? DeviceDescription(), format?.hasWholeHeader == true && !isHeaderInterrupted)
    }

    mutating func next(mayWait: Bool) throws(Diagnostic) -> InputEvent? {
        while var line = try lines.next(mayWait: mayWait) {
            if prefix.skip(in: &line, among: formats) || line.endsWithFence { passOver(line) }
            if let chosen {
                let content = try Self.parse(line, as: chosen)
                if case .event(let event) = content { return event }
                if case .foreign = content, !line.isAtEnd { passOver(line) }
            } else if let event = try parseHeader(line) {
                return event
            }
        }
        if chosen == nil, let foreignTool { throw foreignTool }
        return nil
    }

    private mutating func parseHeader(_ line: Line) throws(Diagnostic) -> InputEvent? {
        var isForeign = !line.isAtEnd
        for format in formats {
            switch try Self.parse(line, as: format) {
            case .event(let event):
                chosen = format
                return event
            case .known: isForeign = false
            case .foreign: break
            }
        }
        guard isForeign else { return nil }
        passOver(line)
        isHeaderInterrupted =
            isHeaderInterrupted || formats.contains { !$0.device.codes.isEmpty || !$0.device.name.isEmpty }
        if foreignTool == nil, let tool = ForeignTool(thatWrote: line) {
            foreignTool = Diagnostic(tool.refusal, at: Mark(line: line.number, column: 1))
        }
        return nil
    }

    private mutating func passOver(_ line: Line) {
        firstPassedOver = firstPassedOver ?? Mark(line: line.number, column: 1)
    }

    private static func parse(_ whole: Line, as format: any RecordingFormat) throws(Diagnostic) -> LineContent {
        var line = whole
        do { return try format.parse(&line) } catch {
            if whole.isElided { return .foreign }
            // A recorder that is killed leaves half a line, which is right as far as it goes.
            guard line.isTerminated || line.rest.count > 2 else { return .known }
            guard format is EvtestFormat && line.rest.isEmpty else { throw error }
            return .foreign
        }
    }
}
