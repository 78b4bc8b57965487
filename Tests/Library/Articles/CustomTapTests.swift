import Testing
import TouchClient
import TouchTesting

/// A tap that finds its location by a drag, and gives up if the finger has slid by more than a point.
private struct SteadyTap: Gesture {
    typealias Value = SimultaneousGesture<TapGesture, DragGesture>.Value

    var count = 1
    var space = CoordinateSpace.global

    var body: SimultaneousGesture<TapGesture, DragGesture> {
        SimultaneousGesture(TapGesture(count: count), DragGesture(minimumDistance: 0, coordinateSpace: space))
    }

    func onEnded(perform action: @escaping (Point) -> Void) -> _EndedGesture<SteadyTap> {
        onEnded { (value: Value) -> Void in
            guard value.first != nil, let drag = value.second else { return }
            if max(abs(drag.translation.width), abs(drag.translation.height)) <= 1 { action(drag.startLocation) }
        }
    }
}

extension Component {
    fileprivate func onSteadyTap(
        count: Int = 1, in space: CoordinateSpace = .global, perform action: @escaping (Point) -> Void
    ) -> some Component {
        simultaneousGesture(SteadyTap(count: count, space: space).onEnded(perform: action))
    }
}

/// A developer's note on finding a tap's position, with iOS 16's `onTapGesture` and with a gesture of one's own.
@MainActor struct CustomTapTests {
    let log = Recorder()

    @Test(arguments: [(CoordinateSpace.local, "tap 20,30"), (.global, "tap 160,170"), (.named("card"), "tap 60,70")])
    func eachCoordinateSpaceHasItsOwnOrigin(space: CoordinateSpace, line: String) throws {
        let screen = try TestScreen {
            Rectangle().onTapGesture(count: 1, coordinateSpace: space) { log.note("tap", $0) }
                .padding(40).coordinateSpace(name: "card").padding(100)
        }
        try screen.tap((160, 170))
        #expect(log.take() == [line])
    }

    @Test func aCountNeedsThatManyTaps() throws {
        let screen = try TestScreen {
            HStack {
                Rectangle().onTapGesture(count: 2) { log.note("built in", $0) }
                Rectangle().onSteadyTap(count: 2, in: .local) { log.note("own", $0) }
            }
        }
        try screen.tap((100, 100), (500, 100))
        #expect(log.take() == [])
        try screen.play(.taps(2, x: 100) + [.wait(seconds: 1)] + .taps(2, x: 500))
        #expect(log.take() == ["built in 100,100", "own 100,100"])
    }

    @Test func aLocationThatIsKeptInStateChangesWhatIsDrawn() throws {
        struct Lamp: Component {
            @State private var location: Point = .zero

            var body: some Component {
                Circle().data(location.y > 240 ? "low" : "high").frame(width: 100, height: 100, alignment: .center)
                    .onTapGesture(count: 1, coordinateSpace: .global) { location in self.location = location }
            }
        }
        let screen = try TestScreen { Lamp() }
        let seen = try [260.0, 220, 270].flatMap { y in
            try screen.tap((400, y))
            return screen.texts
        }
        #expect(seen == ["low", "high", "low"])
    }

    @Test func aTapMadeOfTwoGesturesIgnoresASlideAndADrag() throws {
        let screen = try TestScreen { Rectangle().onSteadyTap { log.note("tap", $0) } }
        for end in [100.0, 101, 105, 300] { try screen.play(.stroke(to: end) + [.wait(seconds: 1)]) }
        #expect(log.take() == ["tap 100,100", "tap 100,100"])
    }

    @Test func severalComponentsOfAPaddedStackShareOneState() throws {
        struct Page: Component {
            @State private var last = Point.zero

            var body: some Component {
                VStack(spacing: 20) {
                    Rectangle().named("icon").frame(width: 40, height: 40).onSteadyTap { last = $0 }
                    Circle().named("dot").frame(width: 100, height: 100, alignment: .center).onSteadyTap { last = $0 }
                    Rectangle().data("\(last.x) \(last.y)")
                }
                .padding()
            }
        }
        let screen = try TestScreen { Page() }
        let seen = try ["icon", "dot"].flatMap { name in
            try screen.tap(name)
            return screen.texts
        }
        #expect(seen == ["400.0 36.0", "400.0 126.0"])
    }
}
