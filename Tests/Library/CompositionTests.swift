import Testing
import TouchClient
import TouchTesting

/// The well-known way to get a tap's location, as it is written for SwiftUI.
struct ClickGesture: Gesture {
    typealias Value = SimultaneousGesture<TapGesture, DragGesture>.Value

    let count: Int

    var body: SimultaneousGesture<TapGesture, DragGesture> {
        SimultaneousGesture(TapGesture(count: count), DragGesture(minimumDistance: 0, coordinateSpace: .local))
    }

    func onEnded(perform action: @escaping (Point) -> Void) -> _EndedGesture<ClickGesture> {
        onEnded { (value: Value) in
            if value.first != nil, let drag = value.second { action(drag.startLocation) }
        }
    }
}

struct OpaqueGesture: Gesture {
    let action: () -> Void

    var body: some Gesture { TapGesture(count: 2).onEnded { action() } }
}

enum Priority: CaseIterable {
    case normal, high, simultaneous
}

extension [FingerStep] {
    static func taps(_ count: Int, x: Double = 100) -> Self {
        (0..<count).flatMap { _ -> Self in [.down(x: x, y: 100), .wait(seconds: 0.05), .up(), .wait(seconds: 0.05)] }
    }

    static func stroke(after hold: Double = 0, to x: Double = 300) -> Self {
        [.down(x: 100, y: 100), .wait(seconds: hold), .glide(to: [0: Point(x: x, y: 100)], seconds: 0.1)] + lift
    }

    static let lift: Self = [.wait(seconds: 0.01), .up(), .wait(seconds: 0.01)]
    static let hold: Self = [.down(x: 100, y: 100), .wait(seconds: 0.7)] + lift
}

@MainActor final class CompositionTests {
    var log: [String] = []

    /// What the gesture's ends and `children` log, for each script in turn.
    func ends<Whole: Gesture>(
        of gesture: Whole, _ priority: Priority, _ scripts: [FingerStep]..., children: [Region] = [],
        describe: @escaping (Whole.Value) -> String
    ) throws -> [String] {
        let gesture = gesture.onEnded { self.log.append(describe($0)) }
        let screen = try TestScreen(width: 800, height: 480) {
            switch priority {
            case .normal: Region { children }.gesture(gesture)
            case .high: Region { children }.highPriorityGesture(gesture)
            case .simultaneous: Region { children }.simultaneousGesture(gesture)
            }
        }
        return try scripts.map { script in
            log = []
            try screen.play(script + [.wait(seconds: 3)])
            return log.joined(separator: ", ")
        }
    }

    func both(_ tap: Any?, _ drag: DragGesture.Value?) -> String {
        "\(tap == nil ? "-" : "yes") \(drag.map { "\(Int($0.location.x))" } ?? "-")"
    }

    func which<First, Second>(_ value: ExclusiveGesture<First, Second>.Value) -> String {
        if case .first = value { "first" } else { "second" }
    }

    @Test(arguments: Priority.allCases, 1...3)
    func aTapAndADragFromTheLandingEndOnceInEitherOrder(priority: Priority, count: Int) throws {
        let (tap, drag) = (TapGesture(count: count), DragGesture(minimumDistance: 0))
        let expected = ["yes 100", "- 300", count == 1 ? "" : "- 100"]
        let one = try ends(of: tap.simultaneously(with: drag), priority, .taps(count), .stroke(), .taps(count - 1)) {
            self.both($0.first, $0.second)
        }
        let two = try ends(of: SimultaneousGesture(drag, tap), priority, .taps(count), .stroke(), .taps(count - 1)) {
            self.both($0.second, $0.first)
        }
        #expect(one == expected && two == one)
    }

    @Test(arguments: [(Priority.normal, "child"), (.high, "yes 100"), (.simultaneous, "child, yes 100")])
    func thePriorityOfTheWholeCountsAgainstAChild(priority: Priority, expected: String) throws {
        let child = Region().onTapGesture { self.log.append("child") }
        let ends = try ends(of: ClickGesture(count: 1), priority, .taps(1), children: [child]) {
            self.both($0.first, $0.second)
        }
        #expect(ends == [expected])
    }

    @Test(arguments: Priority.allCases)
    func aLongPressAndADragEndAtTheLift(priority: Priority) throws {
        let gesture = LongPressGesture().simultaneously(with: DragGesture())
        let ends = try ends(of: gesture, priority, .stroke(after: 0.6), .hold, .stroke(), .taps(1)) {
            self.both($0.first, $0.second)
        }
        #expect(ends == ["yes 300", "yes -", "- 300", ""])
    }

    @Test(arguments: Priority.allCases)
    func aLostFingerEndsNothing(priority: Priority) throws {
        let lost: [FingerStep] = [.down(x: 9, y: 9), .wait(seconds: 0.6), .unplug]
        let press = LongPressGesture()
        #expect(try ends(of: press.simultaneously(with: DragGesture()), priority, lost) { "\($0)" } == [""])
        #expect(try ends(of: press.sequenced(before: DragGesture()), priority, lost) { "\($0)" } == [""])
        let lostSecondTap: [FingerStep] = .taps(1) + [.down(x: 100, y: 100), .wait(seconds: 0.05), .unplug]
        #expect(try ends(of: ClickGesture(count: 2), priority, lostSecondTap) { "\($0)" } == [""])
    }

    @Test(arguments: Priority.allCases)
    func theFirstOfTwoExclusiveTapsTakesPrecedence(priority: Priority) throws {
        let (single, double) = (TapGesture(), TapGesture(count: 2))
        let apart = [FingerStep].taps(1) + .taps(2, x: 500)
        let ends = try ends(
            of: double.exclusively(before: single), priority, .taps(1), .taps(3), apart, describe: which)
        #expect(ends == ["second", "first, second", "second, first"])
        #expect(
            try self.ends(of: ExclusiveGesture(single, double), priority, .taps(2), describe: which) == ["first, first"]
        )
    }

    @Test(arguments: Priority.allCases)
    func onlyOneOfTwoExclusiveGesturesEnds(priority: Priority) throws {
        let (tap, press, drag) = (TapGesture(), LongPressGesture(), DragGesture(minimumDistance: 0))
        let results = try [
            ends(of: tap.exclusively(before: drag), priority, .taps(1), .stroke(), describe: which),
            ends(of: drag.exclusively(before: tap), priority, .taps(1), .stroke(), describe: which),
            ends(of: press.exclusively(before: drag), priority, .stroke(after: 0.6), .stroke(), describe: which),
            ends(
                of: DragGesture().exclusively(before: press), priority, .stroke(), .stroke(after: 0.6), describe: which),
            ends(
                of: SwipeGesture(.right).exclusively(before: DragGesture()), priority, .stroke(), .stroke(to: 9),
                describe: which),
            ends(
                of: press.sequenced(before: drag).exclusively(before: tap), priority, .hold, .taps(1), describe: which),
        ]
        let usual = ["first", "second"]
        #expect(results == [usual, ["first", "first"], usual, usual, usual, usual])
    }

    @Test(arguments: Priority.allCases)
    func aSequenceWaitsForItsFirstGesture(priority: Priority) throws {
        func describe<First>(_ value: SequenceGesture<First, DragGesture>.Value) -> String {
            if case .second(let first, let drag) = value { both(first, drag) } else { "first" }
        }
        let held = SequenceGesture(LongPressGesture(), DragGesture())
        let ends = try ends(of: held, priority, .stroke(after: 0.6), .hold, .stroke(), describe: describe)
        #expect(ends == ["yes 300", "yes -", ""])
        let tapped = TapGesture().sequenced(before: DragGesture())
        let later = try self.ends(
            of: tapped, priority, .stroke(), .taps(1), .stroke(), .taps(2), .stroke(), describe: describe)
        #expect(later == ["", "", "yes 300", "", "yes 300"])
    }

    @Test func aGestureOfOnesOwnMayHaveAnyBody() throws {
        let screen = try TestScreen(width: 800, height: 480) {
            Region().simultaneousGesture(OpaqueGesture { self.log.append("opaque") })
                .gesture(ClickGesture(count: 2).onEnded(perform: { self.log.append("\($0.x)") }))
        }
        try screen.play(.taps(2))
        #expect(log.sorted() == ["100.0", "opaque"])
    }

    @Test func spatialEventsTellEachTouchAndHowItWent() throws {
        func note(_ word: String, _ events: SpatialEventCollection) {
            log.append(word + events.map { " \($0.id):\($0.kind):\($0.phase):\(Int($0.location.x))" }.joined())
        }
        let screen = try TestScreen(width: 800, height: 480) {
            Region().gesture(SpatialEventGesture().onChanged { note("changed", $0) }.onEnded { note("ended", $0) })
        }
        try screen.play([.down(x: 10, y: 9), .down(x: 500, y: 9, finger: 1)] + .lift + [.unplug])
        #expect(
            log == [
                "changed 1:finger:active:10", "changed 1:finger:active:10 2:finger:active:500",
                "changed 1:finger:ended:10 2:finger:active:500", "ended 2:finger:cancelled:500",
            ])
    }
}
