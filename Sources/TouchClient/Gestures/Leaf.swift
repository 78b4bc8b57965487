import TouchProtocol

/// One gesture as the daemon knows it, and where its events go.
@MainActor
struct Leaf {
    enum Priority: String {
        case normal, high, simultaneous
    }

    /// Tells a leaf from the others of its gesture, whatever has been changed in a copy.
    final class Identity {}

    let identity = Identity()
    /// The leaves that are no rivals of it.
    var companions: [Identity] = []
    let kind: GestureEvent.Kind
    /// As the region file has them.
    let options: JSON
    let priority: Priority
    var space = CoordinateSpace.local
    /// Whether the nearest long press before it arms it.
    var followsLongPress = false
    /// Set for a `touch` that only tells a composition when the finger lifts.
    private(set) var isHelper = false
    /// Which events of a region file's gestures count as this one.
    var accepts: (GestureEvent) -> Bool = { _ in true }
    var receive: (GestureEvent) -> Void
    /// For a sequence: whether it waits for a further touch with no run under way, and how to end that wait.
    var isWaiting: () -> Bool = { false }
    var stopWaiting: () -> Void = {}

    init(_ kind: GestureEvent.Kind, _ options: JSON, _ priority: Priority, receive: @escaping (GestureEvent) -> Void) {
        self.kind = kind
        self.options = options
        self.priority = priority
        self.receive = receive
    }

    /// A long press ends with the finger down, and a drag that never begins says nothing, so neither tells of the lift.
    static func helper(receive: @escaping (GestureEvent) -> Void = { _ in }) -> Leaf {
        var leaf = Leaf(.touch, ["outside": "track"], .simultaneous, receive: receive)
        leaf.isHelper = true
        return leaf
    }
}

extension [Leaf] {
    /// Sends the leaves' events to `intercept`, along with the leaf that would have had each.
    @MainActor func intercepted(by intercept: @escaping (GestureEvent, Leaf) -> Void) -> [Leaf] {
        map { inner in
            var outer = inner
            outer.receive = { intercept($0, inner) }
            return outer
        }
    }
}

/// What a region and the compositions around a gesture ask of its leaves.
struct LeafContext {
    var priority: Leaf.Priority
    /// The `repeat` of buttons.
    var repetition = JSON.null
    /// Whether taps and swipes have to say when they are armed and when they fail.
    var announces = false
    /// Whether a long press has to succeed first.
    var followsLongPress = false
    /// By number of fingers, the count of a tap that takes precedence. No tap of a higher count can succeed.
    var precedingTaps: [Int: Int] = [:]

    /// For a part that must not defeat the other part of its composition.
    func listening(if isListening: Bool) -> LeafContext {
        var context = self
        if isListening { context.priority = .simultaneous }
        context.announces = true
        return context
    }
}

/// What a composition has to know of a part before it makes that part's leaves.
struct GestureTraits {
    var kinds: Set<GestureEvent.Kind>
    /// True of a drag with no minimum distance, which defeats its rivals as the finger lands.
    var winsOnLanding = false
    /// The lowest count of its taps, by number of fingers.
    var taps: [Int: Int] = [:]

    /// Whether it would always defeat a rival that is made of taps and long presses.
    func shutsOut(_ other: GestureTraits) -> Bool { winsOnLanding && other.kinds.isSubset(of: [.tap, .longPress]) }

    static func + (first: GestureTraits, second: GestureTraits) -> GestureTraits {
        GestureTraits(
            kinds: first.kinds.union(second.kinds), winsOnLanding: first.winsOnLanding || second.winsOnLanding,
            taps: first.taps.merging(second.taps, uniquingKeysWith: min))
    }
}
