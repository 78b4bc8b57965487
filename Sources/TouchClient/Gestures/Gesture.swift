import TouchProtocol

/// Something that fingers do, and the value that describes it.
///
///     struct DoubleTap: Gesture {
///         var body: some Gesture { TapGesture(count: 2).onEnded { print("twice") } }
///     }
@MainActor
public protocol Gesture<Value> {
    /// What its handlers get.
    associatedtype Value = Body.Value
    /// The type of the gesture that it is made of.
    associatedtype Body: Gesture where Body.Value == Value

    /// The gesture that it is made of. It is read each time the content is evaluated.
    var body: Body { get }
}

/// What a gesture tells whatever is built on it.
enum Update<Value> {
    case changed(Value)
    case ended(Value)
    case cancelled

    func map<Other>(_ transform: (Value) -> Other) -> Update<Other> {
        switch self {
        case .changed(let value): .changed(transform(value))
        case .ended(let value): .ended(transform(value))
        case .cancelled: .cancelled
        }
    }
}

/// Any gesture with this value.
@MainActor
public struct AnyGesture<Value>: Gesture {
    let traits: GestureTraits
    /// Makes the leaves afresh, with state of their own.
    let leaves: (LeafContext, @escaping (Update<Value>) -> Void) -> [Leaf]

    /// Hides the type of `gesture`, and changes nothing else.
    public init<Wrapped: Gesture>(_ gesture: Wrapped) where Wrapped.Value == Value {
        self = gesture as? AnyGesture<Value> ?? AnyGesture(gesture.body)
    }

    init(_ traits: GestureTraits, leaves: @escaping (LeafContext, @escaping (Update<Value>) -> Void) -> [Leaf]) {
        self.traits = traits
        self.leaves = leaves
    }

    /// One of the daemon's gestures.
    init(
        _ kind: GestureEvent.Kind, _ options: JSON, space: CoordinateSpace = .local, winsOnLanding: Bool = false,
        taps: [Int: Int] = [:], accepts: @escaping (GestureEvent) -> Bool = { _ in true },
        value: @escaping (_ event: GestureEvent, _ first: GestureEvent) -> Value
    ) {
        self.init(GestureTraits(kinds: [kind], winsOnLanding: winsOnLanding, taps: taps)) { context, send in
            if taps.contains(where: { $1 > context.precedingTaps[$0] ?? .max }) { return [] }
            let announcement: JSON = kind.hasOnlyAnEnd && context.announces ? ["announce": .bool(true)] : [:]
            // The long press keeps its finger from every rival but a drag that follows it.
            let priority = context.followsLongPress && kind != .drag ? .simultaneous : context.priority
            var first: GestureEvent?
            var leaf = Leaf(kind, options + announcement, priority) { event in
                if event.startsRun { first = event }
                if event.phase == .ended { return send(.ended(value(event, first ?? event))) }
                if !kind.hasOnlyAnEnd {
                    send(event.phase == .cancelled ? .cancelled : .changed(value(event, first ?? event)))
                }
            }
            leaf.space = space
            leaf.accepts = accepts
            leaf.followsLongPress = context.followsLongPress && kind == .drag
            return [leaf]
        }
    }

    /// The gesture itself.
    public var body: AnyGesture<Value> { self }
}

// swift-format-ignore: TypeNamesShouldBeCapitalized
/// SwiftUI's name for what `onEnded` returns.
public typealias _EndedGesture<Content: Gesture> = AnyGesture<Content.Value>

// swift-format-ignore: TypeNamesShouldBeCapitalized
/// SwiftUI's name for what `onChanged` returns.
public typealias _ChangedGesture<Content: Gesture> = AnyGesture<Content.Value>

extension Gesture {
    /// Calls `action` when the gesture begins, and whenever its value changes. An end or a cancellation follows.
    ///
    /// A program that is slow gets only the newest value. A tap and a swipe never change.
    public func onChanged(_ action: @escaping (Value) -> Void) -> AnyGesture<Value> {
        observing { if case .changed(let value) = $0 { action(value) } }
    }

    /// Calls `action` once when the gesture succeeds, and never when it is cancelled. Nothing of that gesture follows.
    public func onEnded(_ action: @escaping (Value) -> Void) -> AnyGesture<Value> {
        observing { if case .ended(let value) = $0 { action(value) } }
    }

    /// Calls `body` when `onChanged` would run. `state` is reset once no gesture that updates it is under way.
    public func updating<State>(
        _ state: GestureState<State>, body: @escaping (Value, inout State, inout Transaction) -> Void
    ) -> AnyGesture<Value> {
        let inner = AnyGesture(self)
        return AnyGesture(inner.traits) { context, send in
            let change = state.makeUpdater()
            return inner.leaves(context) { update in
                var transaction = Transaction()
                if case .changed(let value) = update { change { body(value, &$0, &transaction) } } else { change(nil) }
                send(update)
            }
        }
    }

    /// The same gesture with another value. `transform` runs for each change and for the end.
    public func map<Other>(_ transform: @escaping (Value) -> Other) -> AnyGesture<Other> {
        let inner = AnyGesture(self)
        return AnyGesture<Other>(inner.traits) { context, send in inner.leaves(context) { send($0.map(transform)) } }
    }

    func observing(_ observe: @escaping (Update<Value>) -> Void) -> AnyGesture<Value> {
        let inner = AnyGesture(self)
        return AnyGesture(inner.traits) { context, send in
            inner.leaves(context) { update in
                observe(update)
                send(update)
            }
        }
    }
}
