import TestSupport
import Testing
import TouchConfig
import TouchCore
import TouchRecordings
import TouchValues

struct ValueTests {
    static func slider(_ options: String) -> String {
        "{name: s, gestures: [{type: slider, range: [0, 100], \(options)}]}"
    }

    /// The phase and the value of each event.
    func values(_ log: [String]) -> [String] {
        log.map {
            $0.split(separator: " ").dropFirst().filter { $0.contains(/^(began|changed|ended|cancelled|value)/) }
                .joined(separator: " ")
        }
    }

    func path(_ xs: Int32...) -> [Step] {
        let moves: [Step] = xs.dropFirst().flatMap { [Step.wait(10), .move($0, 300)] }
        return [.down(xs[0], 300)] + moves + [.wait(10), .up]
    }

    func value(in rig: Rig) -> Double? { rig.engine.surfaces[0].lists[0].values["s"]?.current }

    @Test(arguments: [
        ("value: 50, thumb: 200", Int32(590), "50", "60"), ("value: 50, thumb: 200", 700, "75", "85"),
        ("value: 42, step: 5, thumb: 200", 400, "42", "50"), ("thumb: 200", 20, "0", "10"),
    ])
    func aFingerOnTheThumbMovesItFromWhereItIs(options: String, x: Int32, first: String, last: String) throws {
        #expect(
            values(try play(regions: Self.slider(options), path(x, x + 80))) == [
                "began value=\(first)", "changed value=\(last)", "ended value=\(last)",
            ])
    }

    @Test func aStepBackNeedsAMillimetre() throws {
        #expect(
            values(try play(regions: Self.slider("step: 10"), path(500, 551, 546, 552, 544, 554, 449))) == [
                "began value=50", "changed value=60", "changed value=50", "changed value=40", "ended value=40",
            ])
    }

    @Test func aDialStopsAtItsEndsAndGoesOnFromItsValue() throws {
        let steps = DialTests.path((500, 400), (400, 300), (500, 400)) + [.wait(10)] + DialTests.path((500, 200))
        #expect(
            values(try play(gestures: "{type: dial, range: [0, 10], sweep: 360, step: 0.5, value: 9}", steps)) == [
                "began value=10", "changed value=7.5", "ended value=7.5", "began value=5", "ended value=5",
            ])
    }

    @Test(arguments: [(nil, false, 40.0), (70.0, false, 70), (70, true, 90)])
    func aCancellationGivesTheValueBack(set: Double?, lifts: Bool, result: Double) throws {
        let rig = try Rig(Self.slider("value: 40"))
        let log = try rig.play([.down(900, 300)] + (lifts ? [.wait(200), .up] : []), at: 100) { time in
            let news = try set.flatMap { try rig.engine.setValue(ofRegion: "s", to: $0, by: .file, at: time) }
            #expect(news == nil)
            #expect(value(in: rig) == 90)
        }
        #expect(values(log) == ["began value=90", "\(lifts ? "ended" : "cancelled") value=\(result.brief)"])
        #expect(value(in: rig) == result)
    }

    @Test(arguments: [
        ("range: [0, 100], value: 40, step: 5", []), ("range: [0, 100], value: 10", ["100 value_changed s 10"]),
        ("range: [0, 50], value: 40", ["100 value_changed s 50"]),
    ])
    func theValueOutlastsAReloadThatKeepsItsOption(options: String, news: [String]) throws {
        let rig = try Rig(Self.slider("value: 40"))
        let changed = try Rig.configuration("{name: s, gestures: [{type: slider, \(options)}]}")
        let log = try rig.play(path(900), at: 100) { rig.engine.reload(changed, at: $0) }
        #expect(Array(log.dropFirst(2)) == news + ["100 regions_changed"])
        #expect(value(in: rig)?.brief == (news.first?.suffix(2)).map(String.init) ?? "90")
    }

    @Test(arguments: [("value: 40", 100.0), ("value: 10", 10)])
    func aRestartKeepsTheValueUnlessItsOptionHasChanged(options: String, result: Double) throws {
        let (before, after) = (try Rig(Self.slider("value: 40")), try Rig(Self.slider(options)))
        _ = try before.engine.setValue(ofRegion: "s", to: 1e9, by: .file, at: .zero)
        after.engine.restore(before.engine.changes)
        #expect(value(in: after) == result)
    }

    @Test(arguments: [
        ("{type: slider, value: 2}", "outside the 'range' [0, 1]"), ("{type: dial, value: 2}", "within a 'range'"),
        ("{type: slider, thumb: 1000}", "its slider only 1000"), ("{type: dial, range: [0, 1], sweep: 0}", "'sweep'"),
        ("{type: scroll, snap: 0}", "'snap'"), ("{type: scroll, snap: pages}", "did you mean 'page'"),
    ])
    func badOptionsAreErrors(gesture: String, words: String) {
        #expect { try Rig.configuration("{name: s, gestures: [\(gesture)]}") } throws: {
            ($0 as? Diagnostics)?.firstError.message.contains(words) == true
        }
    }
}
