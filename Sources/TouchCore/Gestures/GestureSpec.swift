import TouchValues

/// The options of one type of gesture, as its author wrote them.
package protocol GestureOptions: Hashable, Sendable {
    var type: GestureType { get }
    func recognizer(for region: Region, _ metrics: SurfaceMetrics) -> any Recognizer
}

/// A gesture as its author described it.
package struct GestureSpec: Equatable, Sendable {
    package enum Space: Equatable, Sendable {
        case local, global
        case named(String)
    }

    package enum Priority: String, CaseIterable, Sendable {
        case high, normal, simultaneous
    }

    package var name: String
    package var space = Space.local
    package var priority = Priority.normal
    package var fingers = 1...1
    /// Whether it runs once for each contact.
    package var isMultitouch = false
    /// The gesture of the same region whose success arms this one.
    package var leader: String?
    package var options: any GestureOptions
    package var mark = Mark.start
    package var spaceMark = Mark.start

    package init(_ options: any GestureOptions) {
        name = options.type.rawValue
        self.options = options
    }

    /// Where it is written makes no difference.
    package static func == (left: GestureSpec, right: GestureSpec) -> Bool {
        (left.name, left.space, left.priority) == (right.name, right.space, right.priority)
            && (left.fingers, left.isMultitouch, left.leader) == (right.fingers, right.isMultitouch, right.leader)
            && AnyHashable(left.options) == AnyHashable(right.options)
    }
}
