/// A value that a control or a component reads and writes, and that is kept elsewhere.
@MainActor @propertyWrapper @dynamicMemberLookup
public struct Binding<Value> {
    /// Whether a change through it is noticed wherever the value is read, so that setting it need not evaluate the content.
    private(set) var isTracked = false
    private let get: () -> Value
    private let set: (Value) -> Void

    /// `set` runs as a handler does, and the content is evaluated again after it. `get` may run at any time.
    public init(get: @escaping () -> Value, set: @escaping (Value) -> Void) {
        self.get = get
        self.set = set
    }

    /// The same binding, for a closure's `$name` parameter.
    public init(projectedValue: Binding<Value>) { self = projectedValue }

    init(isTracked: Bool, get: @escaping () -> Value, set: @escaping (Value) -> Void) {
        self.init(get: get, set: set)
        self.isTracked = isTracked
    }

    /// A binding that ignores what is written to it.
    public static func constant(_ value: Value) -> Binding<Value> {
        Binding(isTracked: true, get: { value }, set: { _ in })
    }

    /// The value.
    public var wrappedValue: Value {
        get { get() }
        nonmutating set { set(newValue) }
    }

    /// The binding itself, to pass on.
    public var projectedValue: Binding<Value> { self }

    /// A binding to one property or element of the value.
    public subscript<Part>(dynamicMember part: WritableKeyPath<Value, Part>) -> Binding<Part> {
        Binding<Part>(
            isTracked: isTracked, get: { wrappedValue[keyPath: part] }, set: { wrappedValue[keyPath: part] = $0 })
    }
}

extension Binding where Value: BinaryFloatingPoint {
    var asDouble: Binding<Double> {
        Binding<Double>(isTracked: isTracked, get: { Double(wrappedValue) }, set: { wrappedValue = Value($0) })
    }
}

extension Binding where Value: MutableCollection {
    /// A binding to one element. A control may outlast its element, so once that has gone it keeps its value and ignores writes.
    public subscript(position: Value.Index) -> Binding<Value.Element> {
        element(wrappedValue[position]) { $0.indices.contains(position) ? position : nil }
    }

    func element(_ first: Value.Element, at find: @escaping (Value) -> Value.Index?) -> Binding<Value.Element> {
        Binding<Value.Element>(
            isTracked: isTracked, get: { find(wrappedValue).map { wrappedValue[$0] } ?? first },
            set: { new in if let position = find(wrappedValue) { wrappedValue[position] = new } })
    }
}

/// An `@Observable` model whose properties can be had as bindings, by `$model.name`.
@MainActor @propertyWrapper @dynamicMemberLookup
public struct Bindable<Value: AnyObject> {
    /// The model.
    public var wrappedValue: Value

    /// Wraps a model.
    public init(wrappedValue: Value) { self.wrappedValue = wrappedValue }

    /// What gives the bindings.
    public var projectedValue: Bindable<Value> { self }

    /// A binding to one of the model's properties.
    public subscript<Part>(dynamicMember part: ReferenceWritableKeyPath<Value, Part>) -> Binding<Part> {
        Binding(get: { wrappedValue[keyPath: part] }, set: { wrappedValue[keyPath: part] = $0 })
    }
}
