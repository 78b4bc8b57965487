import TouchProtocol

/// The latest value of each of two simultaneous gestures; nil for one that has not begun, or was cancelled.
public struct SimultaneousValue<First, Second> {
    public var first: First?
    public var second: Second?
}

public enum ExclusiveValue<First, Second> {
    case first(First)
    case second(Second)
}

public enum SequenceValue<First, Second> {
    /// The first gesture is under way.
    case first(First)
    /// It has succeeded. The second's value is nil until that begins.
    case second(First, Second?)
}

extension Gesture {
    /// Both may be recognized at once. It ends when neither is under way any more, if either has succeeded.
    public func simultaneously<Other: Gesture>(with other: Other) -> AnyGesture<SimultaneousValue<Value, Other.Value>> {
        let (first, second) = (body, other.body)
        return AnyGesture { send in
            var value = SimultaneousValue<Value, Other.Value>()
            var isActive = [false, false]
            func note<Part>(
                _ update: Update<Part>, from index: Int,
                in part: WritableKeyPath<SimultaneousValue<Value, Other.Value>, Part?>
            ) {
                switch update {
                case .changed(let new): (value[keyPath: part], isActive[index]) = (new, true)
                case .ended(let new): (value[keyPath: part], isActive[index]) = (new, false)
                case .cancelled: (value[keyPath: part], isActive[index]) = (nil, false)
                }
                guard !isActive.contains(true) else { return send(.changed(value)) }
                send(value.first == nil && value.second == nil ? .cancelled : .ended(value))
                value = SimultaneousValue()
            }
            let (one, two) = (
                first.leaves { note($0, from: 0, in: \.first) }, second.leaves { note($0, from: 1, in: \.second) }
            )
            // One side has to stop competing, and it must not be one whose parts exclude each other.
            guard !two.contains(where: \.isExclusive) else { return one.modified { $0.isSimultaneous = true } + two }
            return one + two.modified { $0.isSimultaneous = true }
        }
    }

    /// Only one of the two succeeds: the first to be recognized, and in a tie this one.
    public func exclusively<Other: Gesture>(before other: Other) -> AnyGesture<ExclusiveValue<Value, Other.Value>> {
        let parts = [map(ExclusiveValue<Value, Other.Value>.first), other.map(ExclusiveValue.second)]
        return AnyGesture { send in
            var active: Set<Int> = []
            let leaves = parts.enumerated().flatMap { index, part in
                part.leaves { update in
                    if case .changed = update { active.insert(index) } else { active.remove(index) }
                    // The loser's cancellation is not that of the whole.
                    if case .cancelled = update, !active.isEmpty { return }
                    send(update)
                }
            }
            return leaves.modified { $0.isExclusive = true }
        }
    }
}

extension Gesture<Bool> {
    /// A drag that starts only after this long press has succeeded, with the same finger.
    public func sequenced(before drag: some Gesture<DragGesture.Value>) -> AnyGesture<
        SequenceValue<Bool, DragGesture.Value>
    > {
        let (press, drag) = (body, drag.body)
        return AnyGesture { send in
            var isAwaitingDrag = false
            // A drag that never begins says nothing, so it takes a touch to tell that the finger has gone.
            let finger = Leaf(kind: .touch, options: ["outside": "track"], isSimultaneous: true) { event in
                guard isAwaitingDrag && event?.phase != .began && event?.phase != .changed else { return }
                isAwaitingDrag = false
                send(event?.phase == .ended ? .ended(.second(true, nil)) : .cancelled)
            }
            let first = press.leaves { update in
                switch update {
                case .changed(let value): send(.changed(.first(value)))
                case .cancelled: send(.cancelled)
                case .ended(let value):
                    isAwaitingDrag = true
                    send(.changed(.second(value, nil)))
                }
            }
            let second = drag.map { SequenceValue.second(true, $0) }.leaves { update in
                isAwaitingDrag = false
                send(update)
            }
            return [finger] + first + second.modified { $0.followsPress = true }
        }
    }
}

extension [Leaf] {
    @MainActor func modified(_ change: (inout Leaf) -> Void) -> [Leaf] {
        map { leaf in
            var leaf = leaf
            change(&leaf)
            return leaf
        }
    }
}
