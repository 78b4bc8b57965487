import TouchProtocol

/// Something that fingers do, and the value that describes it.
@MainActor
public protocol Gesture<Value> {
    associatedtype Value

    /// A gesture of your own returns the ones that it is made of, as `AnyGesture(TapGesture().onEnded { ... })`.
    var body: AnyGesture<Value> { get }
}

/// What a gesture tells whatever is built on it.
enum Update<Value> {
    case changed(Value)
    case ended(Value)
    case cancelled
}

/// One gesture as the daemon knows it, and where its events go.
@MainActor
struct Leaf {
    var kind: GestureEvent.Kind
    /// As the region file has them.
    var options: JSON
    var space = CoordinateSpace.local
    var isSimultaneous = false
    /// Set for the parts of an `exclusively`, which must stay rivals however they are attached.
    var isExclusive = false
    /// Whether the nearest long press before it arms it.
    var followsPress = false
    /// Which events of a region file's gestures count as this one.
    var accepts: (GestureEvent) -> Bool = { _ in true }
    /// Nil is a cancellation by the loss of the connection.
    var receive: (GestureEvent?) -> Void
}

/// Any gesture with this value.
@MainActor
public struct AnyGesture<Value>: Gesture {
    /// Makes the leaves afresh, with state of their own.
    let leaves: (@escaping (Update<Value>) -> Void) -> [Leaf]

    public init(_ gesture: some Gesture<Value>) { self = gesture.body }

    init(leaves: @escaping (@escaping (Update<Value>) -> Void) -> [Leaf]) { self.leaves = leaves }

    init(
        _ kind: GestureEvent.Kind, _ options: JSON, space: CoordinateSpace = .local,
        accepts: @escaping (GestureEvent) -> Bool = { _ in true }, value: @escaping (GestureEvent) -> Value
    ) {
        leaves = { send in
            let leaf = Leaf(kind: kind, options: options, space: space, accepts: accepts) { event in
                guard let event, event.phase != .cancelled else { return send(.cancelled) }
                if event.phase == .ended { send(.ended(value(event))) } else { send(.changed(value(event))) }
            }
            return [leaf]
        }
    }

    public var body: AnyGesture<Value> { self }
}

extension Gesture {
    /// Called when the gesture begins, and whenever its value changes.
    public func onChanged(_ action: @escaping @MainActor (Value) -> Void) -> AnyGesture<Value> {
        observing { if case .changed(let value) = $0 { action(value) } }
    }

    /// Called only when the gesture succeeds, never when it is cancelled.
    public func onEnded(_ action: @escaping @MainActor (Value) -> Void) -> AnyGesture<Value> {
        observing { if case .ended(let value) = $0 { action(value) } }
    }

    /// Keeps `state` up while the gesture lasts. It is reset when the gesture ends, is cancelled or loses its connection.
    public func updating<State>(
        _ state: GestureState<State>, body: @escaping @MainActor (Value, inout State, inout Transaction) -> Void
    ) -> AnyGesture<Value> {
        observing { update in
            guard case .changed(let value) = update else { return state.reset() }
            var (next, transaction) = (state.wrappedValue, Transaction())
            body(value, &next, &transaction)
            state.set(next)
        }
    }

    public func map<Other>(_ transform: @escaping @MainActor (Value) -> Other) -> AnyGesture<Other> {
        let inner = body
        return AnyGesture<Other> { send in
            inner.leaves { update in
                switch update {
                case .changed(let value): send(.changed(transform(value)))
                case .ended(let value): send(.ended(transform(value)))
                case .cancelled: send(.cancelled)
                }
            }
        }
    }

    func observing(_ observe: @escaping (Update<Value>) -> Void) -> AnyGesture<Value> {
        let inner = body
        return AnyGesture { send in
            inner.leaves { update in
                observe(update)
                send(update)
            }
        }
    }
}
