import TouchValues

/// A surface's `twin` keys.
package struct TwinSettings: Equatable, Sendable {
    package enum Coordinates: String, CaseIterable, Sendable {
        case raw, panel, surface
    }

    package var coordinates = Coordinates.raw
    package var maxFingers = ContactSet.capacity
    /// Whether fingers may pinch on the twin. If not, they keep their distances.
    package var allowsPinch = true
    /// How long after a landing a gesture of more fingers may wait for them.
    package var gather = Interval.milliseconds(80)

    package init() {}
}
