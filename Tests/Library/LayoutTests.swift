import Testing
import TouchClient
import TouchTesting

/// Where modifiers and stacks put regions.
@MainActor struct LayoutTests {
    let log = Recorder()

    @Test func modifiersApplyInOrder() throws {
        let key = Rectangle().named("key")
        let cases: [(Region, String)] = [
            (key.frame(width: 100, height: 50).padding(10), "10 10 100 50"),
            (key.padding(10).frame(width: 100, height: 50), "10 10 80 30"),
            (key.frame(width: 100, height: 50).frame(width: 200, height: 200), "50 75 100 50"),
            (key.frame(width: 100, height: 50).frame(maxWidth: .infinity, alignment: .trailing), "700 0 100 50"),
            (ZStack { key.frame(width: 100, height: 50) }.position(x: 300, y: 200), "250 175 100 50"),
            (
                ScrollView([.horizontal, .vertical]) { VStack { key.frame(width: 900, height: 900) } }.body,
                "0 0 900 900"
            ),
            (key.frame(width: 100, height: 50).offset(x: 5, y: 7).offset(x: 5), "10 7 100 50"),
            (key.frame(width: 100, height: 50).position(x: 300, y: 200), "250 175 100 50"),
            (Region().frame(width: 100, height: 50).overlay(key.frame(width: 20, height: 10)), "40 20 20 10"),
            (Region().frame(width: 100, height: 50).padding(.horizontal, 5).background(key), "0 0 110 50"),
            (Region().overlay(alignment: .bottomTrailing) { key.frame(width: 20, height: 10) }, "780 470 20 10"),
        ]
        for (region, box) in cases { #expect(try TestScreen { region }.box("key") == box) }
    }

    @Test func aModifierOfAGroupOrOfABodyAppliesToEachPart() throws {
        struct Pair: Component {
            var body: some Component {
                Region("c")
                Region("d")
            }
        }
        let screen = try TestScreen {
            VStack {
                Group {
                    Region("a")
                    Region("b")
                }
                .frame(height: 10)
                Pair().frame(height: 20)
            }
        }
        #expect(try ["a", "b", "c", "d"].map { try screen.frame(of: $0).minY } == [0, 10, 20, 40])
    }

    @Test func rowsOfAListNeverOverlap() throws {
        let screen = try TestScreen {
            ScrollView {
                HStack {
                    Region().frame(width: 100, height: 50)
                    Spacer()
                }
                VStack {
                    Region("second").frame(height: 30)
                    Region().frame(height: .mm(25.4))
                }
                Region("third").frame(x: 7, width: 100, height: 50)
            }
        }
        #expect(try ["second", "third"].map(screen.box) == ["0 50 800 30", "357 240 100 50"])
    }

    @Test func aTouchGoesThroughWhatAllowsNoHitTesting() throws {
        let screen = try TestScreen {
            Button("under") { log.note("under") }
                .overlay { Button("over") { log.note("over") }.allowsHitTesting(false) }
        }
        try screen.tap((100, 100))
        #expect(log.take() == ["under"] && screen.surface.visibleRegions.compactMap(\.title) == ["under", "over"])
    }

    @Test func aLaterGestureIsHitWhereItsContentIs() throws {
        let screen = try TestScreen {
            Rectangle().frame(width: 50, height: 50).offset(x: 200).padding(1).onTapGesture { log.note("moved") }
            Button { log.note("inner") }.frame(y: 100, width: 50, height: 50).allowsHitTesting(false)
                .contentShape(Rectangle()).onTapGesture { log.note("outer") }
        }
        try screen.tap((20, 20), (220, 20), (20, 120))
        #expect(log.take() == ["moved", "outer"])
    }

    @Test func whatLiesTooDeepIsLeftOutAlone() throws {
        let surface = TouchSurface()
        surface.onEvent = { if case .error(let error) = $0 { log.note(String(error.message.suffix(14))) } }
        let screen = try TestScreen(surface: surface) {
            (0..<40).reduce(Region()) { inner, _ in inner.padding(1) }
            Button("ok") { log.note("ok") }
        }
        try screen.tap("ok")
        #expect(log.take() == ["it is left out", "ok"])
    }

    @Test func aBadValueThatPassesLeavesNoTrace() throws {
        let (surface, amount) = (TouchSurface(), State(wrappedValue: 1.0))
        surface.onEvent = { if case .error = $0 { log.note("error") } }
        let screen = try TestScreen(surface: surface) {
            VStack {
                Button("shape") { log.note("shape") }.contentShape(Circle().scale(amount.wrappedValue))
                HStack(spacing: amount.wrappedValue) { Button("row") { log.note("row") } }.frame(height: 240)
            }
        }
        let seen = try [-5, 1, .nan, 1].map { next in
            amount.wrappedValue = next
            try screen.tap((400, 120), (400, 360))
            return Set(log.take())
        }
        #expect(seen == [["error"], ["shape", "row"], ["error"], ["shape", "row"]])
    }

    @Test func aTestCannotTapWhatAFingerCouldNotReach() throws {
        let screen = try TestScreen {
            VStack {
                ScrollView { ForEach(0..<20) { Button("row \($0)") { log.note("row") }.frame(height: 60) } }
                Button("off") { log.note("off") }.disabled(true).frame(height: 60)
                Button("hidden") { log.note("hidden") }.frame(height: 60).overlay { Button("lid") { log.note("lid") } }
            }
        }
        for (name, cause) in [("row 7", "out of sight"), ("off", "switched off"), ("hidden", "covered")] {
            #expect { try screen.tap(name) } throws: { "\($0)".contains(cause) }
        }
        #expect(log.take() == [])
    }
}
