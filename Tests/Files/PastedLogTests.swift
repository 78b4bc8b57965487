import TestSupport
import Testing
import TouchCore
import TouchRecordings
import TouchValues

struct PastedLogTests {
    let gestures = ["50 pad tap ended 100,60", "440 pad swipe ended 90,60 right"]

    func lines(_ format: String) throws -> [String] {
        try text(of: "Tests/Fuzz/seeds/\(format)/tap-and-drag").split(separator: "\n").map(String.init)
    }

    func replay(_ lines: [String], settings: String = "") throws -> (log: [String], warnings: [Int]) {
        let rig = try Rig(
            "{name: pad, gestures: [tap, swipe]}", settings: "size: [256, 256]\nphysical_size: [51, 51]\n" + settings)
        let recording = try Recording(bytes: Array((lines.joined(separator: "\n") + "\n").utf8))
        var warnings: [Int] = []
        recording.warn = { warnings.append($0.mark.line) }
        let playback = try Playback(recording, into: rig.engine)
        playback.runToEnd()
        if let failure = playback.failure { throw failure }
        return (rig.log.lines, warnings)
    }

    func firstEvent(in lines: [String]) throws -> Int {
        try #require(lines.firstIndex { $0.hasPrefix("E") && $0.contains(":") || $0.contains("- evdev:") })
    }

    @Test(arguments: RecordingTests.formats) func aCleanLogGetsNoWarning(format: String) throws {
        #expect(try replay(lines(format).filter { !$0.hasPrefix("$") && $0 != "^C" }) == (gestures, []))
    }

    @Test(
        arguments: RecordingTests.formats,
        ["", "> ", ">> ", "\u{a0}\u{a0}", "# ", "### ", "//", "| ", "+", "- ", "│ ", "ann: "])
    func whatSurroundsItIsPassedOverWithOneWarning(format: String, mark: String) throws {
        let before = [
            "I: think the panel is broken.", "Max value is 5", "name: mine", "I: Bus=0003 Vendor=1234", "B: EV=b",
            "E: DEVNAME=/dev/input/event1", "```text", "pi@panel:~ $ sudo record",
        ]
        var log = try lines(format)
        log.insert("[...]", at: log.count - 2)
        let pasted = (before + log + ["^C", "```", "A: thanks, that was it"]).map { mark + $0 }
        // Until the log starts, a line behind a '#' is a comment.
        let start = before.count + (log[0].hasPrefix("$") ? 2 : 1)
        #expect(try replay(pasted) == (gestures, [mark.hasPrefix("#") ? start : 1]))
    }

    @Test(arguments: RecordingTests.formats) func aPrefixMayCountOrTellTheTime(format: String) throws {
        let log = try lines(format).enumerated()
        #expect(try replay(log.map { "\("\($0)".padded(to: 6, with: " "))\t\($1)" }).log == gestures)
        #expect(try replay(log.map { "Dec 30 12:00:\($0 / 4) pi sudo[412]: \($1)" }).log == gestures)
    }

    @Test func eventsThatAreCommentedOutStayOut() throws {
        let log = try lines("evemu")
        let first = try firstEvent(in: log)
        #expect(try replay(log[..<first] + log[first...].map { "# " + $0 }) == ([], []))
    }

    @Test func aDamagedEventIsAnErrorBehindAPrefixToo() throws {
        let log = try lines("evemu") + ["E: 9.000000 0003 zzzz 0001", ""]
        #expect(thrown(Diagnostic.self) { try replay(log.map { "// " + $0 }) }?.mark.line == log.count - 1)
    }

    @Test(arguments: RecordingTests.formats) func aHeaderMayBeCutAnywhereIfTheFileHasARange(format: String) throws {
        let log = try lines(format)
        let (end, range) = (try firstEvent(in: log), "range: {x: [0, 255], y: [0, 255]}")
        for cut in 0...end {
            #expect(try replay(Array(log[cut...]), settings: range).log == gestures, "from line \(cut)")
            #expect(try replay(log[..<cut] + ["..."] + log[end...], settings: range).log == gestures, "to line \(cut)")
        }
    }

    @Test(arguments: RecordingTests.formats) func withNeitherHeaderNorRangeTheErrorOffersBoth(format: String) throws {
        let log = try lines(format)
        let error = thrown(Diagnostic.self) { try replay(Array(log[firstEvent(in: log)...])) }
        #expect(error?.message.contains("'range") == true)
    }

    @Test func evtest132NamesItsReportsByTheirType() throws {
        #expect(try replay(lines("evtest").map { $0.replacing("SYN_REPORT", with: "EV_SYN") }).log == gestures)
    }
}
