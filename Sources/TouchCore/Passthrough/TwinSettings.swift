import TouchValues

/// A surface's `twin` keys.
package struct TwinSettings: Equatable, Sendable {
    package enum Coordinates: String, CaseIterable, Sendable {
        case raw, panel, surface
    }

    package var coordinates = Coordinates.raw
    package var maxFingers = ContactSet.capacity
    /// Without it, the fingers on the twin keep their distances.
    package var allowsPinch = true
    /// How long after a landing a gesture of more fingers may wait for them.
    package var gather = Interval.milliseconds(80)

    package init() {}
}
