/// Two gestures that may both be recognized.
///
/// It changes whenever either does. It ends once, when neither is under way or still possible, if either has succeeded.
public struct SimultaneousGesture<First: Gesture, Second: Gesture>: Gesture {
    /// The latest value of each of the two.
    public struct Value {
        /// Nil if the first gesture has not begun, or has failed.
        public var first: First.Value?
        /// Nil if the second gesture has not begun, or has failed.
        public var second: Second.Value?
    }

    /// The gesture whose value is `first`.
    public var first: First
    /// The gesture whose value is `second`.
    public var second: Second

    /// Joins two gestures, whose own handlers still run.
    public init(_ first: First, _ second: Second) { (self.first, self.second) = (first, second) }

    /// The two as one gesture.
    public var body: AnyGesture<Value> {
        let (first, second) = (AnyGesture(first), AnyGesture(second))
        let (one, two) = (first.traits, second.traits)
        return AnyGesture(one + two) { context, send in
            // A drag that wins on landing would shut out the children, as only `high` should, so it does not compete.
            let mayListen = context.priority == .normal
            let state = SimultaneousState<First, Second>(
                canLose: mayListen && (one.shutsOut(two) || two.shutsOut(one)), send: send)
            let helpers = (one + two).kinds.contains(.longPress) ? [Leaf.helper()] : []
            let firsts = first.leaves(context.listening(if: mayListen && one.shutsOut(two))) {
                state.note($0, in: \.first)
            }
            var seconds = second.leaves(context.listening(if: mayListen && two.shutsOut(one))) {
                state.note($0, in: \.second)
            }
            for index in seconds.indices { seconds[index].companions += firsts.map(\.identity) }
            return (helpers + firsts + seconds).intercepted(by: state.take)
        }
    }
}

extension SimultaneousGesture.Value: Equatable where First.Value: Equatable, Second.Value: Equatable {}

@MainActor
private final class SimultaneousState<First: Gesture, Second: Gesture> {
    typealias Value = SimultaneousGesture<First, Second>.Value

    /// Whether the whole is cancelled when the part that competes loses to another gesture.
    private let canLose: Bool
    private let send: (Update<Value>) -> Void
    private var value = Value()
    private var (all, passed, competing) = (Runs(), Runs(), Runs())
    private var (hasChanged, isCancelled) = (false, false)

    init(canLose: Bool, send: @escaping (Update<Value>) -> Void) {
        (self.canLose, self.send) = (canLose, send)
    }

    func note<Part>(_ update: Update<Part>, in part: WritableKeyPath<Value, Part?>) {
        switch update {
        case .changed(let new), .ended(let new): value[keyPath: part] = new
        case .cancelled: value[keyPath: part] = nil
        }
        hasChanged = true
    }

    func take(_ event: GestureEvent, for leaf: Leaf) {
        all.note(event, for: leaf)
        if leaf.priority != .simultaneous { competing.note(event, for: leaf) }
        if !isCancelled { pass(event, to: leaf) }
        if all.isEmpty { (value, isCancelled) = (Value(), false) }
    }

    private func pass(_ event: GestureEvent, to leaf: Leaf) {
        hasChanged = false
        if passed.note(event, for: leaf) { leaf.receive(event) }
        if event.isInterruption || (canLose && event.isDefeat && competing.isEmpty) {
            passed.cancel()
            (passed, isCancelled) = (Runs(), true)
            send(.cancelled)
        } else if all.isEmpty || hasChanged {
            send(value.first == nil && value.second == nil ? .cancelled : all.isEmpty ? .ended(value) : .changed(value))
        }
    }
}

extension Gesture {
    /// Lets both gestures be recognized, as `SimultaneousGesture` does.
    public func simultaneously<Other: Gesture>(with other: Other) -> SimultaneousGesture<Self, Other> {
        SimultaneousGesture(self, other)
    }
}
