import Observation
import Testing
import TouchClient
import TouchTesting

private struct Tally: Component {
    let title: String
    @State private var count = 0

    init(_ title: String) { self.title = title }

    var body: some Component { Button(title) { count += 1 }.data("\(title)\(count)") }
}

@Observable @MainActor private final class Thermostat {
    var target = 20
    var unread = 0
    var level = 0.0
}

/// Where state lives, and what evaluates the content.
@MainActor struct StateTests {
    let log = Recorder()

    @Test func stateFollowsAnElementAndGoesWithIt() throws {
        let names = State(wrappedValue: ["a", "b"])
        let screen = try TestScreen { VStack { ForEach(names.wrappedValue, id: \.self) { Tally($0) } } }
        for name in ["a", "b", "a"] { try screen.tap(name) }
        let seen = try [["b", "c", "a"], ["b"], ["a", "b"]].map { next in
            names.wrappedValue = next
            try screen.wait(0)
            return screen.texts
        }
        #expect(seen == [["b1", "c0", "a2"], ["b1"], ["a0", "b1"]])
    }

    @Test func anotherBranchOrAnotherIDStartsOver() throws {
        let turn = State(wrappedValue: 0)
        let screen = try TestScreen {
            VStack {
                if turn.wrappedValue == 0 { Tally("a") } else { Tally("a") }
                Tally("b").id(turn.wrappedValue)
                Tally("c").padding(turn.wrappedValue)
            }
        }
        for name in ["a", "b", "c"] { try screen.tap(name) }
        turn.wrappedValue = 1
        try screen.wait(0)
        #expect(screen.texts == ["a0", "b0", "c1"])
    }

    @Test func stateOutlastsAFrameThatComesAndWorksInAWrapper() throws {
        @MainActor @propertyWrapper struct Doubled: DynamicProperty {
            @State private var half = 0
            var wrappedValue: Int {
                get { half * 2 }
                nonmutating set { half = newValue }
            }
        }
        struct Key: Component {
            @Doubled var count
            var body: some Component { Button("key") { count += 1 }.data("\(count)") }
        }
        let width = State(wrappedValue: Double.infinity)
        let screen = try TestScreen { VStack { Key() }.frame(width: width.wrappedValue).frame(width: 300) }
        try screen.tap("key")
        width.wrappedValue = 200
        try screen.tap("key")
        #expect(screen.texts == ["6"])
    }

    @Test func aControlMayOutlastItsElement() throws {
        struct Fader: Identifiable {
            let id: Int
            var level = 0.0
        }
        let (levels, faders) = (State(wrappedValue: [0.0]), State(wrappedValue: [Fader(id: 1), Fader(id: 2)]))
        let screen = try TestScreen {
            VStack {
                ForEach(levels.wrappedValue.indices, id: \.self) {
                    Slider(value: levels.projectedValue[$0]).frame(height: 100)
                }
                ForEach(faders.projectedValue) { $fader in Slider(value: $fader.level).frame(height: 100) }
            }
        }
        try screen.play([.down(x: 200, y: 50), .down(x: 200, y: 250, finger: 1), .wait(seconds: 0.1)])
        (levels.wrappedValue, faders.wrappedValue) = ([], Array(faders.wrappedValue.dropFirst()))
        try screen.play([
            .wait(seconds: 0.1), .move(x: 400, y: 50, finger: 1), .wait(seconds: 0.1), .up(), .up(finger: 1),
        ])
        #expect(levels.wrappedValue == [] && faders.wrappedValue.map(\.level) == [0.5])
    }

    @Test func anIDAffectsOnlyWhatPrecedesItAndAGroupsChildrenAppearSingly() throws {
        let turn = State(wrappedValue: 0)
        let screen = try TestScreen {
            Region().id(turn.wrappedValue).onChange(of: turn.wrappedValue) { log.note("changed") }
            Group { if turn.wrappedValue == 1 { Region() } }.onAppear { log.note("appear") }.onDisappear {
                log.note("gone")
            }
        }
        for next in 0...2 {
            turn.wrappedValue = next
            try screen.wait(0)
        }
        #expect(log.take() == ["changed", "appear", "gone", "changed"])
    }

    @Test func aModelsPropertyCanBeBound() throws {
        @Bindable var model = Thermostat()
        try TestScreen { Slider(value: $model.level) }.tap((200, 100))
        #expect(model.level == 0.25)
    }

    @Test func aBindingChangesItsParentsState() throws {
        struct Switch: Component {
            @Binding var isOn: Bool
            var body: some Component { Button("switch") { isOn.toggle() } }
        }
        struct Room: Component {
            @State private var isLit = false
            var body: some Component {
                Switch(isOn: $isLit)
                if isLit { Region().data("lit") }
            }
        }
        let screen = try TestScreen { Room() }
        let seen = try (0..<3).map { _ in
            try screen.tap("switch")
            return screen.texts
        }
        #expect(seen == [["lit"], [], ["lit"]])
    }

    @Test func gestureStateMovesItsComponentAndLastsUntilItsLastGestureEnds() throws {
        struct Handles: Component {
            @GestureState private var pull = Size.zero
            var body: some Component {
                let drag = DragGesture(minimumDistance: 0).updating($pull) { value, pull, _ in pull = value.translation
                }
                Rectangle().named("left").frame(width: 100, height: 100).offset(pull).gesture(drag)
                Rectangle().frame(x: 600, width: 100, height: 100).gesture(drag)
            }
        }
        let screen = try TestScreen { Handles() }
        try screen.play([.down(x: 650, y: 50, finger: 1), .wait(seconds: 0.2), .down(x: 50, y: 50)])
        try screen.play([.glide(to: [0: Point(x: 250, y: 80)], seconds: 0.2), .wait(seconds: 0.1)])
        let during = try screen.box("left")
        try screen.play([.up()])
        let between = try screen.box("left")
        try screen.play([.up(finger: 1)])
        #expect(try [during, between, screen.box("left")] == ["200 30 100 100", "200 30 100 100", "0 0 100 100"])
    }

    @Test func theStartAndTheChangesOfOneTurnAreOneUpdateEach() async throws {
        let (model, surface, fan) = (Thermostat(), TouchSurface(), State(wrappedValue: 1))
        surface.onUpdate = { [unowned surface] in log.note("draw \(surface.visibleRegions.map(\.frame.width))") }
        let screen = try TestScreen(surface: surface) {
            let _ = log.note("content")
            Region().frame(width: model.target * fan.wrappedValue)
        }
        #expect(log.take() == ["content", "draw [20.0]"])
        for (change, lines) in [
            ({ (model.target, fan.wrappedValue, model.target) = (21, 2, 22) }, ["content", "draw [44.0]"]),
            ({ model.target = 23 }, ["content", "draw [46.0]"]), ({ model.unread = 1 }, []),
            ({ fan.wrappedValue = 1 }, ["content", "draw [23.0]"]), ({ surface.update() }, ["content", "draw [23.0]"]),
        ] as [(() -> Void, [String])] {
            change()
            for _ in 0..<5 { await Task { @MainActor in }.value }
            #expect(log.take() == lines)
        }
        withExtendedLifetime(screen) {}
    }

    @Test func aComponentIsToldWhenItComesChangesAndGoes() throws {
        let level = State(wrappedValue: 1)
        let screen = try TestScreen {
            if level.wrappedValue > 0 {
                Region().frame(width: 40, height: 40).onFrameChange { log.note($0.words) }
                    .onAppear { log.note("appear") }.onDisappear { log.note("disappear") }
                    .onChange(of: level.wrappedValue) { old, new in log.note("\(old) to \(new)") }
            }
        }
        for next in [1, 2, 0, 3] {
            level.wrappedValue = next
            try screen.wait(0)
        }
        #expect(log.take() == ["appear", "0 0 40 40", "1 to 2", "disappear", "appear", "0 0 40 40"])
    }

    @Test func contentThatNeverSettlesIsReportedAndTheRunGoesOn() throws {
        let (surface, count) = (TouchSurface(), State(wrappedValue: 0))
        surface.onEvent = { if case .error(let error) = $0 { log.note(String(error.message.prefix(20))) } }
        let screen = try TestScreen(surface: surface) {
            Button("go") { count.wrappedValue = 1 }.onChange(of: count.wrappedValue) { count.wrappedValue += 1 }
        }
        try screen.tap("go")
        #expect(log.take() == ["onAppear or onChange"])
    }

    @Test func scrollingDoesNotEvaluateTheRowsAgain() throws {
        struct List: Component {
            let log: Recorder
            @State private var offset = Point.zero
            var body: some Component {
                ScrollView(offset: $offset) {
                    let _ = log.note("rows")
                    ForEach(0..<200) { Button("row \($0)") {}.frame(height: 60) }
                }
            }
        }
        let screen = try TestScreen { List(log: log) }
        try screen.play([.down(x: 100, y: 400), .glide(to: [0: Point(x: 100, y: 350)], seconds: 0.05)])
        _ = log.take()
        try screen.play([.glide(to: [0: Point(x: 100, y: 100)], seconds: 0.3)])
        #expect(log.take() == [] && screen.surface.visibleRegions.compactMap(\.title).first == "row 5")
    }
}
