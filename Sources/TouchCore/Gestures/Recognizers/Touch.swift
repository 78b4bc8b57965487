import TouchValues

struct TouchOptions: GestureOptions {
    enum Outside: String, CaseIterable, Sendable {
        case cancel, track, ignore
    }

    var outside = Outside.cancel

    static var table: [Option<Self>] {
        [Option("outside", .keyword(\.outside), "What a move outside the region does.")]
    }

    var traits: Traits { Traits(isObserver: true) }

    func makeRun(_ start: RunStart) -> Run { start.makeRun(TouchRecognizer(self, start)) }
}

/// Reports one contact as it is.
private struct TouchRecognizer: Recognizer {
    private enum State {
        case inside, outside
    }

    private let outside: TouchOptions.Outside
    private let shape: Shape
    private let slop: Double
    private var state = State.inside

    init(_ options: TouchOptions, _ start: RunStart) {
        (outside, shape, slop) = (options.outside, start.region.shape, start.region.slop)
    }

    var deadline: Instant { .never }

    mutating func handle(_ input: Input, _ fingers: FingerGroup) -> Action {
        let position = fingers.first.position
        let isInside = slop > 0 ? !shape.distance(to: position).exceeds(slop) : shape.contains(position)
        state = isInside ? .inside : .outside
        switch (input, state, outside) {
        case (.landed, _, _): return .begin
        case (.moved, .inside, _), (.moved, .outside, .track): return .change
        // A contact that landed on a child may start outside, and a change of its pressure is no move.
        case (.moved, .outside, .cancel) where !fingers.haveJustMoved: return .change
        case (.moved, .outside, .cancel), (.lifted, .outside, .ignore):
            return .fail(.outside, Phrase("left the region"))
        case (.lifted, _, _): return .end
        case (.moved, .outside, .ignore), (.timer, _, _), (.won, _, _): return .none
        }
    }

    func report(_ fingers: FingerGroup) -> Report {
        let contact = fingers.first
        return Report(
            position: contact.position, fingers: 1,
            details: .touch(isInside: state == .inside, tool: contact.tool, pressure: contact.pressure))
    }
}
