import TouchValues

/// A gesture as its author described it.
package struct GestureSpec: Equatable, Sendable {
    package enum Space: Equatable, Sendable {
        case local, global
        case named(String)
    }

    package enum Priority: String, CaseIterable, Sendable {
        case high, normal, simultaneous
    }

    package let type: GestureType
    package var name: String
    package var space = Space.local
    package var priority = Priority.normal
    package var fingers: ClosedRange<Int>
    /// Whether it runs once for each contact.
    package var isMultitouch = false
    /// The gesture of the same region whose success arms this one.
    package var leader: String?
    /// The gestures of the same region that are no rivals of this one.
    package var companions: [String] = []
    package var options: any GestureOptions
    package var mark = Mark.start
    package var spaceMark = Mark.start

    /// Makes a gesture with all of its type's defaults.
    package init(_ type: GestureType) {
        (self.type, name, options) = (type, type.rawValue, type.defaultOptions)
        fingers = options.traits.leastFingers...options.traits.leastFingers
    }

    /// Where it is written makes no difference.
    package static func == (left: GestureSpec, right: GestureSpec) -> Bool {
        (left.name, left.space, left.priority) == (right.name, right.space, right.priority)
            && (left.fingers, left.isMultitouch, left.leader) == (right.fingers, right.isMultitouch, right.leader)
            && left.companions == right.companions && AnyHashable(left.options) == AnyHashable(right.options)
    }
}
