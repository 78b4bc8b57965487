/// A value that a control reads and writes, and that is kept elsewhere.
@MainActor @propertyWrapper @dynamicMemberLookup
public struct Binding<Value> {
    private let get: @MainActor () -> Value
    private let set: @MainActor (Value) -> Void

    /// `set` runs as a handler does, and the content is evaluated again after it. `get` may run at any time.
    public init(get: @escaping @MainActor () -> Value, set: @escaping @MainActor (Value) -> Void) {
        (self.get, self.set) = (get, set)
    }

    /// A binding that ignores what is written to it.
    public static func constant(_ value: Value) -> Binding<Value> { Binding(get: { value }, set: { _ in }) }

    /// The value.
    public var wrappedValue: Value {
        get { get() }
        nonmutating set { set(newValue) }
    }

    /// The binding itself, to pass on.
    public var projectedValue: Binding<Value> { self }

    /// A binding to one property or element of the value.
    public subscript<Part>(dynamicMember part: WritableKeyPath<Value, Part>) -> Binding<Part> {
        Binding<Part>(get: { wrappedValue[keyPath: part] }, set: { wrappedValue[keyPath: part] = $0 })
    }
}

/// A value whose `$name` is a `Binding`.
///
/// It lives as long as whatever holds it, so keep it outside the content, which is made afresh for each evaluation.
@MainActor @propertyWrapper
public final class State<Value> {
    /// The value. After a change that no handler has made, call `TouchSurface.update()`.
    public var wrappedValue: Value

    /// Starts with this value.
    public init(wrappedValue: Value) { self.wrappedValue = wrappedValue }

    /// The same as `init(wrappedValue:)`.
    public convenience init(initialValue: Value) { self.init(wrappedValue: initialValue) }

    /// A binding to the value.
    public var projectedValue: Binding<Value> { Binding(get: { self.wrappedValue }, set: { self.wrappedValue = $0 }) }
}
