/// Two gestures, of which the second can begin only once the first has succeeded.
///
/// After a long press, the second has the same finger, and a lift before it begins ends the whole with
/// `.second(true, nil)`. After any other gesture, it has the next touch in the region, and the whole fails if it does.
public struct SequenceGesture<First: Gesture, Second: Gesture>: Gesture {
    /// How far the sequence has come.
    public enum Value {
        /// The first gesture is under way.
        case first(First.Value)
        /// It has succeeded. The second's value is nil until that begins.
        case second(First.Value, Second.Value?)
    }

    /// The gesture that has to succeed first.
    public var first: First
    /// The gesture that follows it.
    public var second: Second

    /// Joins two gestures. The second's own handlers run only after the first has ended.
    public init(_ first: First, _ second: Second) { (self.first, self.second) = (first, second) }

    /// The two as one gesture.
    public var body: AnyGesture<Value> {
        let (first, second) = (AnyGesture(first), AnyGesture(second))
        let keepsFinger = first.traits.kinds == [.longPress]
        var traits = first.traits
        traits.kinds.formUnion(second.traits.kinds)
        return AnyGesture(traits) { context, send in
            let state = SequenceState<First, Second>(keepsFinger: keepsFinger, send: send)
            var helper = Leaf.helper(receive: state.noteFinger)
            (helper.isWaiting, helper.stopWaiting) = ({ state.result != nil }, { state.noteSecond(.cancelled) })
            var later = context.listening(if: !keepsFinger)
            later.followsLongPress = keepsFinger
            return [helper] + first.leaves(context, state.noteFirst).intercepted { state.take($0, for: $1, of: 0) }
                + second.leaves(later, state.noteSecond).intercepted { state.take($0, for: $1, of: 1) }
        }
    }
}

extension SequenceGesture.Value: Equatable where First.Value: Equatable, Second.Value: Equatable {}

@MainActor
private final class SequenceState<First: Gesture, Second: Gesture> {
    typealias Value = SequenceGesture<First, Second>.Value

    /// Set from the first gesture's success to the end of the whole.
    private(set) var result: First.Value?

    private let keepsFinger: Bool
    private let send: (Update<Value>) -> Void
    private var passed = [Runs(), Runs()]
    /// The phase of the latest touch, and whether that is the second gesture's.
    private var finger: GestureEvent.Phase?
    private var isSecondsTouch = false

    init(keepsFinger: Bool, send: @escaping (Update<Value>) -> Void) {
        self.keepsFinger = keepsFinger
        self.send = send
    }

    func take(_ event: GestureEvent, for leaf: Leaf, of part: Int) {
        let isPartsTurn = (part == 1) == (result != nil)
        if (isPartsTurn || !event.startsRun) && passed[part].note(event, for: leaf) { leaf.receive(event) }
        endIfTouchIsOver()
    }

    func noteFinger(_ event: GestureEvent) {
        finger = event.phase
        if event.phase == .began && result != nil { isSecondsTouch = true }
        endIfTouchIsOver()
    }

    func noteFirst(_ update: Update<First.Value>) {
        guard result == nil else { return }
        guard case .ended(let value) = update else { return send(update.map(Value.first)) }
        (result, isSecondsTouch) = (value, keepsFinger)
        send(.changed(.second(value, nil)))
    }

    func noteSecond(_ update: Update<Second.Value>) {
        guard let first = result else { return }
        if case .changed = update {} else { result = nil }
        send(update.map { .second(first, $0) })
    }

    private func endIfTouchIsOver() {
        guard let first = result, isSecondsTouch && (finger == .ended || finger == .cancelled), !passed[1].hasGesture
        else { return }
        result = nil
        send(keepsFinger && finger == .ended ? .ended(.second(first, nil)) : .cancelled)
    }
}

extension Gesture {
    /// Lets `other` begin only once this gesture has succeeded, as `SequenceGesture` does.
    public func sequenced<Other: Gesture>(before other: Other) -> SequenceGesture<Self, Other> {
        SequenceGesture(self, other)
    }
}
