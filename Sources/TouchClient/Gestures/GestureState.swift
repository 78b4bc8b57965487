/// A value that only a gesture changes, and that goes back to its initial value when the gesture is over.
@MainActor @propertyWrapper
public final class GestureState<Value> {
    /// What `updating` last set, or the initial value while no gesture is under way.
    public private(set) var wrappedValue: Value
    private let initialValue: Value

    /// Starts with this value, and goes back to it.
    public init(wrappedValue: Value) {
        self.wrappedValue = wrappedValue
        initialValue = wrappedValue
    }

    /// The same as `init(wrappedValue:)`.
    public convenience init(initialValue: Value) { self.init(wrappedValue: initialValue) }

    /// What `updating` takes.
    public var projectedValue: GestureState<Value> { self }

    func set(_ value: Value) { wrappedValue = value }
    func reset() { wrappedValue = initialValue }
}

/// There is nothing to animate here. It is passed to `updating` so that closures written for SwiftUI fit as they are.
public struct Transaction: Sendable {}
