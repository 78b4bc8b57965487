import TouchValues

/// A gesture of a placed region, ready to be armed.
package final class Gesture {
    package let spec: GestureSpec
    package let traits: Traits
    let label: GestureLabel
    let recognizer: any Recognizer
    package let region: Int
    let frame: Rect
    /// The corner of the space that it reports in.
    let origin: SurfacePoint
    /// The lower settles a tie. Rivals share a contact, so their regions differ in depth or are the same.
    let rank: Int

    init(
        _ spec: GestureSpec, at position: Int, of region: Region, index: Int, origin: SurfacePoint,
        label: GestureLabel, metrics: SurfaceMetrics
    ) {
        self.spec = spec
        self.label = label
        self.region = index
        self.origin = origin
        frame = region.frame
        recognizer = spec.options.recognizer(for: region, metrics)
        traits = recognizer.traits
        let tier = spec.priority == .high ? region.depth : (spec.priority == .normal ? 256 : 512) - region.depth
        rank = tier << 20 + position
    }

    /// Whether it can hold contacts, and lose them to others.
    package var competes: Bool { spec.priority != .simultaneous && traits.lifecycle != .observing }

    /// Whether the two exclude each other once they share a contact.
    package func rivals(_ other: Gesture) -> Bool {
        guard competes && other.competes else { return false }
        guard region == other.region else { return true }
        return traits.companion != other.label.type && !leads(other) && !other.leads(self)
    }

    func leads(_ other: Gesture) -> Bool { traits.lifecycle == .held && other.spec.leader == spec.name }

    /// Whether `other` has to wait for this one. The count of repetitions comes before rank.
    package func goesBefore(_ other: Gesture) -> Bool {
        (other.traits.repetition?.count ?? 1, rank) < (traits.repetition?.count ?? 1, other.rank)
    }

    func event(
        _ phase: Phase, _ report: Report, fingers: Int, id: Int64, at time: Instant, reason: CancelReason? = nil
    ) -> GestureEvent {
        GestureEvent(
            phase: phase, reason: reason, id: id, time: time, fingers: fingers, location: report.position - origin,
            global: report.position, unit: frame.unitPoint(of: report.position), details: report.details)
    }
}
