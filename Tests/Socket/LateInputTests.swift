import Testing
import TouchProtocol
import TouchValues

/// What becomes of events that a client reads late. The client's clock says 1000 s when it connects.
struct LateInputTests {
    func at(_ seconds: Double) -> Instant { .zero + Interval(seconds: seconds) }

    func event(_ type: String, _ phase: String, at time: Double, _ rest: String = "") -> String {
        #"{"type":"\#(type)","gesture":"g","id":1,"phase":"\#(phase)","time":\#(time)\#(rest)}"#
    }

    /// Each line comes with the time at which it is read and handed over.
    func fates(_ lines: [(String, Double)], hello: String = #""time":1000"#, readAt: Double = 1000) -> [String] {
        var timer = MessageTimer(connectedAt: at(1000))
        _ = timer.message(from: Array(#"{"type":"hello",\#(hello)}"#.utf8), at: at(readAt))
        return lines.compactMap { line, now in
            timer.message(from: Array(line.utf8), at: at(now)).map { message in
                guard at(now) > message.expiry(maxAge: Message.defaultMaxAge) && !message.isFinalPosition else {
                    return "kept"
                }
                return message.lateCancellation?.fields["reason"]?.string ?? "dropped"
            }
        }
    }

    @Test func eachKindOfEventHasItsFate() {
        let table = [
            (event("tap", "ended", at: 1001), "dropped"), (event("tap", "began", at: 1001), "kept"),
            (event("tap", "ended", at: 1001), "expired"), (event("drag", "changed", at: 1001), "dropped"),
            (event("press", "ended", at: 1001), "expired"), (event("drag", "cancelled", at: 1001), "kept"),
            (event("scroll", "ended", at: 1001), "kept"), (event("slider", "ended", at: 1001), "kept"),
            (event("dial", "ended", at: 1001), "kept"), (#"{"type":"locked","time":1001}"#, "kept"),
            (event("tap", "ended", at: 1005), "kept"),
            (event("press", "changed", at: 1009, #","repeats":1"#), "dropped"),
            (event("press", "changed", at: 1009, #","repeats":0"#), "kept"),
        ]
        #expect(fates(table.map { ($0.0, 1010) }) == table.map(\.1))
    }

    @Test func aClientThatStallsBeforeItsHelloStillKnowsTheTime() {
        #expect(fates([(event("tap", "ended", at: 1001), 1180)], readAt: 1180) == ["dropped"])
    }

    @Test(arguments: [7.0, 1e6]) func anotherClockLosesNothingEvenAsItDrifts(start: Double) {
        let days = (1...30).map { Double($0) * 86400 }
        for rate in [0.9998, 1.0002] {
            let lines = days.map { (event("tap", "ended", at: start + $0 * rate), 1000 + $0) }
            let late = (event("tap", "ended", at: start + 30 * 86400 * rate), 1010 + 30 * 86400.0)
            #expect(fates(lines + [late], hello: #""time":\#(start)"#) == days.map { _ in "kept" } + ["dropped"])
        }
    }

    @Test func nothingIsLateOnVirtualTime() {
        #expect(fates([(event("tap", "ended", at: 0), 5000)], hello: #""time":0,"virtual_time":true"#) == ["kept"])
    }
}
