/// Two gestures of which only one succeeds: the first to be recognized, and in a tie `first`.
///
/// It changes as either does, and ends once, with the winner's value.
public struct ExclusiveGesture<First: Gesture, Second: Gesture>: Gesture {
    /// The value of whichever of the two is under way, or has succeeded.
    public enum Value {
        /// That of the gesture that takes precedence.
        case first(First.Value)
        /// That of the other.
        case second(Second.Value)
    }

    /// The gesture that takes precedence.
    public var first: First
    /// The other gesture.
    public var second: Second

    /// Joins two gestures. The loser's own `onEnded` does not run.
    public init(_ first: First, _ second: Second) { (self.first, self.second) = (first, second) }

    /// The two as one gesture.
    public var body: AnyGesture<Value> {
        let parts = [first.map(Value.first), second.map(Value.second)]
        let (one, two) = (parts[0].traits, parts[1].traits)
        return AnyGesture(one + two) { context, send in
            var active: Set<Int> = []
            @MainActor func leaves(of part: Int, _ context: LeafContext) -> [Leaf] {
                var context = context
                if part == 1 && one.kinds == [.tap] { context.precedingTaps.merge(one.taps, uniquingKeysWith: min) }
                return parts[part].leaves(context) { update in
                    if case .changed = update { active.insert(part) } else { active.remove(part) }
                    // The loser's cancellation is not that of the whole.
                    if case .cancelled = update, !active.isEmpty { return }
                    send(update)
                }
            }
            let kinds = (one + two).kinds
            // The daemon decides between rivals. A swipe is no rival of a drag.
            guard context.priority == .simultaneous || two.shutsOut(one) || kinds.isSuperset(of: [.swipe, .drag]) else {
                return leaves(of: 0, context) + leaves(of: 1, context)
            }
            let state = ExclusiveState(canLose: two.shutsOut(one))
            let helpers = kinds.contains(.longPress) ? [Leaf.helper()] : []
            return helpers.intercepted { state.take($0, for: $1, of: nil) }
                + leaves(of: 0, context.listening(if: false)).intercepted { state.take($0, for: $1, of: 0) }
                + leaves(of: 1, context.listening(if: two.shutsOut(one))).intercepted { state.take($0, for: $1, of: 1) }
        }
    }
}

extension ExclusiveGesture.Value: Equatable where First.Value: Equatable, Second.Value: Equatable {}

/// Decides between two parts that the daemon lets both succeed. The second waits while the first is possible.
@MainActor
private final class ExclusiveState {
    /// Whether the second part is cancelled too when the first loses to another gesture.
    private let canLose: Bool
    private var all = Runs()
    private var passed = [Runs(), Runs()]
    /// The parts that may still succeed, until no run is left.
    private var candidates: Set = [0, 1]
    private var held: [(event: GestureEvent, leaf: Leaf)] = []

    init(canLose: Bool) { self.canLose = canLose }

    func take(_ event: GestureEvent, for leaf: Leaf, of part: Int?) {
        all.note(event, for: leaf)
        if part == 0 {
            pass(event, to: leaf, of: 0)
            if canLose && event.isDefeat && !passed[0].hasGesture { exclude(1) }
        } else if part == 1 && candidates.contains(1) {
            if event.phase == .changed { held.removeAll { $0.event.id == event.id && $0.event.phase == .changed } }
            held.append((event, leaf))
        }
        while !passed[0].hasGesture && !held.isEmpty {
            let next = held.removeFirst()
            pass(next.event, to: next.leaf, of: 1)
        }
        if all.isEmpty { candidates = [0, 1] }
    }

    private func pass(_ event: GestureEvent, to leaf: Leaf, of part: Int) {
        guard candidates.contains(part) && passed[part].note(event, for: leaf) else { return }
        if event.isRecognition && !leaf.isHelper { exclude(1 - part) }
        leaf.receive(event)
    }

    private func exclude(_ part: Int) {
        candidates.remove(part)
        passed[part].cancel()
        passed[part] = Runs()
        if part == 1 { held = [] }
    }
}

extension Gesture {
    /// Lets only one of two gestures succeed, as `ExclusiveGesture` does.
    public func exclusively<Other: Gesture>(before other: Other) -> ExclusiveGesture<Self, Other> {
        ExclusiveGesture(self, other)
    }
}
