/// A value that only gestures change, and that goes back to its initial value when none of them is under way.
///
/// It belongs to its component's place in the tree, or to its object, as a `State` does.
@MainActor @propertyWrapper
public final class GestureState<Value>: PlacedState {
    private let state: State<Value>
    private let initialValue: Value

    /// Starts with this value, and goes back to it.
    public init(wrappedValue: Value) {
        state = State(wrappedValue: wrappedValue)
        initialValue = wrappedValue
    }

    /// The same as `init(wrappedValue:)`.
    public convenience init(initialValue: Value) { self.init(wrappedValue: initialValue) }

    /// What `updating` last set, or the initial value while no gesture is under way.
    public var wrappedValue: Value { state.wrappedValue }

    /// What `updating` takes.
    public var projectedValue: GestureState<Value> { self }

    func link(to stored: inout AnyObject?) { state.link(to: &stored) }

    /// Makes what one use of a gesture changes it with: a change, or nil when that gesture is over.
    func makeUpdater() -> (((inout Value) -> Void)?) -> Void {
        let (cell, initialValue) = (state.cell, initialValue)
        var isUnderWay = false
        return { change in
            cell.gestureCount += (change == nil ? 0 : 1) - (isUnderWay ? 1 : 0)
            isUnderWay = change != nil
            var next = cell.gestureCount == 0 ? initialValue : cell.value
            change?(&next)
            cell.value = next
        }
    }
}

/// There is nothing to animate here. It is passed to `updating` so that closures written for SwiftUI fit as they are.
public struct Transaction: Sendable {}
