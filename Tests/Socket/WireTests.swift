import TestSupport
import Testing
import TouchCore
import TouchProtocol
import TouchRecordings
import TouchValues

func buffer(_ text: String) -> ByteBuffer {
    var buffer = ByteBuffer()
    buffer.append(text: text)
    return buffer
}

struct WireTests {
    @Test func anEventIsOneLineInWhichNamesStayText() throws {
        let rig = try Rig(#"{name: "a\"\\\u2028é", frame: [40, 40, 300, 100], gestures: [tap]}"#)
        _ = try rig.play(Step.tap(140, 90).events)
        var line = ByteBuffer()
        for entry in rig.log.entries { line.append(entry.event, from: entry.label, at: entry.event.time) }
        #expect(
            line.text
                == #"{"type":"tap","phase":"ended","region":"a\"\\\u2028é","gesture":"tap","surface":"main","device":"replay","id":1,"#
                + #""time":0.05,"fingers":1,"count":1,"location":{"x":100,"y":50},"global":{"x":140,"y":90},"unit":{"x":0.333333,"y":0.5}}"#
                + "\n")
    }

    @Test(arguments: [
        (0.0, "0"), (-0.004, "0"), (-0.005, "0"), (-0.006, "-0.01"), (1e8, "100000000"), (-0.5, "-0.5"), (9.999, "10"),
        (100.07, "100.07"), (123456789.25, "123456789.25"),
        (.nan, "0"), (-.infinity, "-10000000000000"),
    ])
    func numbersAreShortAndFinite(value: Double, text: String) { #expect(value.brief == text) }

    @Test func everyNumberReadsBackAsItWasRounded() {
        var random = SeededRandom(seed: 1)
        for _ in 0..<20_000 {
            let count = Double(random.next() % (1 << UInt64(random.number(1...46))))
            #expect(Double((count / 100).brief) == count / 100 && Double((count / 1e6).precise) == count / 1e6)
        }
    }

    @Test(arguments: [-1e300, -987654321987.654321])
    func theLongestLinesAreWhole(number: Double) throws {
        let (far, name) = (Vector(x: number, y: number), String(repeating: "\u{2028}", count: 900))
        let details: [GestureEvent.Details] = [
            .drag(start: far, translation: far, velocity: far, predictedEnd: far),
            .swipe(.downRight, start: far, translation: far, velocity: far),
        ]
        for details in details {
            let event = GestureEvent(
                phase: .ended, reason: .deviceRemoved, id: .min, time: .never, fingers: .min, location: far,
                global: .zero + far, unit: UnitPoint(x: number, y: number), details: details)
            let label = GestureLabel(type: .drag, region: name, gesture: name, surface: "", device: "", owner: .file)
            var line = ByteBuffer(capacity: 0)
            line.append(event, from: label, at: event.time)
            #expect(try JSONParser.parse(Array(line.text.utf8))["id"]?.integer == .min && line.text.hasSuffix("}}\n"))
        }
    }

    @Test func aWriterCutsOffWhatDoesNotFit() {
        var bytes = buffer("a")
        bytes.append(upTo: 5) { writer in
            writer.append("bcd")
            writer.append(integer: 12345)
            writer.append("a literal that is longer than the slack at the end")
            writer.append(text: "text")
        }
        #expect(bytes.text == "abcd12")
    }

    @Test func aClientThatIsBehindGetsTheNewestChangeAndEveryOtherLineInOrder() {
        var outbox = Outbox()
        outbox.add(buffer("half-sent "), changing: 1)
        outbox.remove(sent: 2)
        outbox.add(buffer("a1 "), changing: 1)
        outbox.add(buffer("b1 "), changing: 2)
        outbox.add(buffer("tap "), ending: 3)
        outbox.add(buffer("a2 "), changing: 1)
        outbox.add(buffer("a-end "), ending: 1)
        outbox.add(buffer("b2 "), changing: 2)
        outbox.coalesce()
        let sent = outbox.bytes.text
        outbox.remove(sent: outbox.bytes.count)
        #expect((sent, outbox.coalesced, outbox.isBehind) == ("lf-sent tap a2 a-end b2 ", 2, false))
    }

    @Test func aReplyThatTakesTimeComesBeforeTheLinesThatWereAddedMeanwhile() {
        var outbox = Outbox()
        outbox.add(buffer("tap "), ending: 3)
        outbox.remove(sent: 0)
        outbox.keepPlaceForReply()
        for line in ["a1 ", "a2 "] { outbox.add(buffer(line), changing: 1) }
        outbox.coalesce()
        outbox.add(reply: Array("reply ".utf8))
        outbox.coalesce()
        let sent = outbox.bytes.text
        #expect(sent == "tap reply a2 ")
    }

    @Test func aBurstOfChangesInOneTurnDoesNotCountTowardTheLimit() {
        var outbox = Outbox()
        for _ in 0..<3000 { outbox.add(buffer(String(repeating: "x", count: 1024)), changing: 1) }
        outbox.remove(sent: 0)
        let wasOverLimit = outbox.isOverLimit
        outbox.add(buffer("newest"), changing: 1)
        outbox.coalesce()
        #expect((wasOverLimit, outbox.bytes.count) == (false, 4096 + 6))
    }

    static let longRun = String(repeating: "a", count: 500) + "b"

    @Test(arguments: [("*" + longRun, true), (longRun + "*", false)])
    func onlyPatternsThatBacktrackForLongAreTooCostly(pattern: String, isTooCostly: Bool) throws {
        let rig = try Rig("{name: \(String(repeating: "a", count: 1024)), gestures: [tap]}")
        _ = try rig.play(Step.tap(9, 9).events)
        var filter = RunFilter()
        filter.subscription = try Subscription(regions: Array(repeating: pattern, count: 8), types: nil, phases: nil)
        let admitted = rig.log.entries.map { filter.admits($0.event, from: $0.label, to: .client(1)) }
        #expect((admitted, filter.isTooCostly) == ([false], isTooCostly))
    }

    @Test func aFilterGivesNoTailsAndCutsNothingOff() throws {
        let rig = try Rig("{name: pad, gestures: [touch]}")
        _ = try rig.play((Step.tap(9, 9, thenWait: 10) + Step.tap(9, 9, thenWait: 10) + Step.tap(9, 9)).events)
        var filter = RunFilter()
        let admitted = try rig.log.entries.dropFirst().enumerated().map { index, entry in
            if index == 2 { filter.subscription = try Subscription(regions: ["other*"], types: nil, phases: nil) }
            return filter.admits(entry.event, from: entry.label, to: .client(1))
        }
        #expect(admitted == [false, true, true, false, false])
    }

    @Test(arguments: [
        ("{", #""code":"bad_json""#), ("[]", #""code":"bad_request""#),
        (#"{"op":"statsu","request":"x"}"#, #""request":"x","ok":false"#),
        (#"{"op":"set_enabled","disabled":["a"]}"#, "did you mean 'disable'"),
        (#"{"op":"status","request":99999999999999999999}"#, #""request":99999999999999999999,"ok":true"#),
        (#"{"op":"status","surface":3}"#, #""ok":true"#), (#"{"op":"status","request":1.5}"#, "integer"),
    ])
    func aReplySaysWhatWasWrong(line: String, part: String) {
        let request = Request(line: Array(line.utf8))
        #expect(String(decoding: request.reply(request.operation.map { _ in nil }), as: UTF8.self).contains(part))
    }

    @Test(arguments: [
        ("key-*", "key-1", true), ("k?y", "kéy", true), ("[!a-c]x", "bx", false), ("a[1]", "a[1]", true),
        ("*a*b", "aab", true), ("a\\*", "ab", false), ("?", "é", true), ("??", "é", false), ("[à-ü]", "é", true),
        ("*\\", "a\\", true),
        ("[\\]x", "\\x", true), ("[[:a:]]", "a]", true), ("[]a]", "]", true), ("*[", "a[", true), ("*/*", ".a/b", true),
        ("a\0*", "a", false), ("[!]", "[!]", true), ("[^a]", "b", true),
    ])
    func globs(pattern: String, text: String, matches: Bool) { #expect(Glob(pattern).matches(text) == matches) }
}
