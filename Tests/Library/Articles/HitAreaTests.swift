import Testing
import TouchClient
import TouchTesting

private struct Triangle: Shape {
    func path(in rect: Frame) -> Path {
        Path { path in
            path.move(to: Point(x: rect.midX, y: rect.minY))
            path.addLine(to: Point(x: rect.maxX, y: rect.maxY))
            path.addLine(to: Point(x: rect.minX, y: rect.maxY))
            path.closeSubpath()
        }
    }
}

/// Shrinks the hit area by a margin, whatever the component's size. Its scale is 0 until that is known.
private struct Inset: ComponentModifier {
    let margin: Double
    @State private var size: Size?

    func body(content: Content) -> some Component {
        let scale = size.map { Point(x: 1 - 2 * margin / $0.width, y: 1 - 2 * margin / $0.height) } ?? .zero
        content.contentShape(Rectangle().scale(x: scale.x, y: scale.y))
            .overlay {
                GeometryReader { proxy in
                    Region().onAppear { size = proxy.size }.onChange(of: proxy.size) { new in size = new }
                }
            }
    }
}

/// The covelline blog's study of the hit areas of SwiftUI's views.
@MainActor struct HitAreaTests {
    let log = Recorder()

    /// Which of these points, measured from the corner of a square of 100 points, tap it.
    func hits(_ points: [(Double, Double)], on change: @escaping (Region) -> Region) throws -> [Bool] {
        let screen = try TestScreen {
            change(Rectangle().frame(width: 100, height: 100, alignment: .center)).onTapGesture { log.note("hit") }
        }
        return try points.map { x, y in
            try screen.tap((350 + x, 190 + y))
            return log.take() == ["hit"]
        }
    }

    @Test func theHitAreaIsExactUnlessItIsGivenTheSlopThatSwiftUIHas() throws {
        let points = [(50.0, 50.0), (-8, 50), (50, 108), (-30, 50)]
        #expect(try hits(points) { $0 } == [true, false, false, false])
        #expect(try hits(points) { $0.hitSlop(10) } == [true, true, true, false])
        #expect(try hits(points) { $0.hitSlop(10).contentShape(Rectangle()) } == [true, true, true, false])
        #expect(try hits(points) { $0.hitSlop(10).clipped() } == [true, true, true, false])
    }

    @Test func theHitAreaAndItsSlopFollowTheShape() throws {
        #expect(
            try hits([(50, 50), (-8, 50), (0, 0)]) { $0.contentShape(Circle()).hitSlop(10) } == [true, true, false])
        #expect(
            try hits([(50, 10), (5, 95), (5, 10), (95, 10)]) { $0.contentShape(Triangle()) } == [
                true, true, false, false,
            ])
    }

    @Test func anOffsetOrAScaleChangesOnlyTheHitArea() throws {
        #expect(
            try hits([(135, 135), (10, 10)]) { $0.contentShape(.interaction, Rectangle().offset(x: 40, y: 40)) } == [
                true, false,
            ])
        #expect(
            try hits([(20, 50), (-2, 50)]) { $0.contentShape(.interaction, Rectangle().scale(x: 0.7, y: 0.7)) } == [
                true, false,
            ])
    }

    @Test func aTapBetweenNeighboursGoesToTheNearer() throws {
        let screen = try TestScreen {
            VStack(spacing: 8) {
                ForEach(["upper", "lower"], id: \.self) { name in
                    Rectangle().frame(width: 100, height: 100).hitSlop(10).onTapGesture { log.note(name) }
                }
            }
        }
        try screen.tap((400, 99), (400, 103), (400, 105), (400, 109))
        #expect(log.take() == ["upper", "upper", "lower", "lower"])
    }

    @Test func marksCanBePutWhereTapsFellAndTakeNoTouch() throws {
        struct Target: Component {
            @State private var taps = [Point]()

            var body: some Component {
                Rectangle().frame(width: 100, height: 100, alignment: .center).hitSlop(10).onTapGesture {
                    taps.append($0)
                }
                .overlay {
                    ForEach(Array(taps.enumerated()), id: \.offset) { _, tap in
                        Circle().data("mark").frame(width: 4, height: 4).position(x: tap.x, y: tap.y)
                    }
                }
            }
        }
        let screen = try TestScreen { Target() }
        try screen.tap((360, 200), (345, 240), (360, 200))
        let marks = screen.surface.visibleRegions.filter { $0.data == "mark" }
        #expect(marks.map(\.frame.words) == ["358 198 4 4", "343 238 4 4", "358 198 4 4"])
    }

    @Test func aModifierThatReadsTheSizeCanMakeAButtonExact() throws {
        let width = State(wrappedValue: 200.0)
        let screen = try TestScreen {
            Button {
                log.note("pressed")
            } label: {
                Rectangle().frame(width: width.wrappedValue, height: 100)
            }
            .hitSlop(10).modifier(Inset(margin: 10))
        }
        try screen.tap((198, 50), (203, 50))
        width.wrappedValue = 600
        try screen.tap((598, 50), (603, 50))
        #expect(log.take() == ["pressed", "pressed"])
    }

    @Test func aTapThatChecksItsOwnBoundsStillTakesTheNearMiss() throws {
        let screen = try TestScreen {
            Rectangle().frame(width: 100, height: 100).overlay {
                GeometryReader { proxy in
                    Region().contentShape(Rectangle()).hitSlop(10).onTapGesture { tap in
                        log.note(tap.x < proxy.size.width ? "inside" : "outside")
                    }
                }
            }
        }
        try screen.tap((50, 50), (105, 50))
        #expect(log.take() == ["inside", "outside"])
    }

    @Test func ofNestedButtonsOnlyOneActs() throws {
        let screen = try TestScreen {
            Button {
                log.note("card")
            } label: {
                Button("link") { log.note("link") }.frame(width: 100, height: 40).padding(50)
            }
        }
        try screen.tap((100, 70), (45, 70))
        #expect(log.take() == ["link", "card"])
    }

    @Test func aButtonShowsThatItIsPressedAndLetsItsListScroll() throws {
        let screen = try TestScreen {
            ScrollView { ForEach(0..<20) { row in Button("row \(row)") { log.note("pressed") }.frame(height: 60) } }
        }
        let pressed = { screen.surface.visibleRegions.filter(\.isPressed).map(\.title) }
        try screen.play([.down(x: 100, y: 400), .wait(seconds: 0.2)])
        #expect(pressed() == ["row 6"])
        try screen.play([.glide(to: [0: Point(x: 100, y: 100)], seconds: 0.2), .wait(seconds: 0.2), .up()])
        #expect(try pressed() == [] && log.take() == [] && screen.frame(of: "row 6").minY < 100)
    }
}
