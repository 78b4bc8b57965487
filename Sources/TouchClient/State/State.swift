/// A value that outlasts each evaluation, and whose `$name` is a `Binding`. Changing it updates the surface.
///
/// In a component or a modifier, it belongs to that one's place in the tree, and goes when that does. In an object
/// outside the content, it lives as long as the object.
@MainActor @propertyWrapper
public final class State<Value>: PlacedState {
    private(set) var cell: StateCell<Value>
    /// The value that it had when it was first given a place, and starts from in each new one.
    private var initialValue: Value?

    /// Starts with this value.
    public init(wrappedValue: Value) { cell = StateCell(wrappedValue) }

    /// The same as `init(wrappedValue:)`.
    public convenience init(initialValue: Value) { self.init(wrappedValue: initialValue) }

    /// The value.
    public var wrappedValue: Value {
        get { cell.value }
        set { cell.value = newValue }
    }

    /// A binding to the value.
    public var projectedValue: Binding<Value> {
        let cell = cell
        cell.subscribe(asReader: false)
        return Binding(isTracked: true, get: { cell.value }, set: { cell.value = $0 })
    }

    func link(to stored: inout AnyObject?) {
        let initial = initialValue ?? cell.untrackedValue
        initialValue = .some(initial)
        cell = stored as? StateCell<Value> ?? StateCell(initial)
        cell.subscribe(asReader: false)
        stored = cell
    }
}

/// A property wrapper of your own, whose `@State` belongs to the component that uses it.
public protocol DynamicProperty {}

/// A property that keeps its value at its component's place in the tree.
@MainActor
protocol PlacedState {
    /// Takes up the storage that the place has, or else gives it one.
    func link(to stored: inout AnyObject?)
}

/// The storage of a `State`. It tells the surfaces that have used it of each change.
@MainActor
final class StateCell<Value> {
    private struct Subscriber {
        weak var updates: Updates?
        /// The last evaluation that read the value.
        var evaluation: Int?
    }

    private(set) var untrackedValue: Value
    /// How many gestures under way have set it, if it is a `GestureState`'s.
    var gestureCount = 0
    private var subscribers: [Subscriber] = []

    init(_ value: Value) { untrackedValue = value }

    var value: Value {
        get {
            subscribe(asReader: true)
            return untrackedValue
        }
        set {
            let isSame = (untrackedValue as? any Equatable)?.equals(newValue) ?? false
            untrackedValue = newValue
            for subscriber in subscribers where !isSame {
                subscriber.updates?.noteChange(readIn: subscriber.evaluation)
            }
        }
    }

    /// Has the surface that is being updated, if one is, told of changes.
    func subscribe(asReader isReader: Bool) {
        guard let updates = Updates.current else { return }
        let earlier = subscribers.first { $0.updates === updates }?.evaluation
        subscribers.removeAll { $0.updates == nil || $0.updates === updates }
        subscribers.append(
            Subscriber(updates: updates, evaluation: (isReader ? updates.evaluationUnderWay : nil) ?? earlier))
    }
}

extension Equatable {
    fileprivate func equals(_ other: Any) -> Bool { self == other as? Self }
}
