/// Whose regions these are: the region file's, or one client's.
package enum Owner: Hashable, Sendable {
    case file
    case client(Int)

    /// A client knows of the file's regions, and of its own.
    package func isVisible(to other: Owner) -> Bool { self == .file || self == other }
}

/// What all events of one gesture on one device have in common.
package final class GestureLabel {
    package let type: GestureType
    package let region: String
    package let gesture: String
    package let surface: String
    package let device: String
    package let owner: Owner
    /// Whether each run is a single `ended`.
    package let isSingleEvent: Bool
    /// Where the encoder keeps these names, so that it escapes them once and not for every event.
    package var encodedNames: [UInt8] = []

    package init(
        type: GestureType, region: String, gesture: String, surface: String, device: String, owner: Owner,
        isAnnounced: Bool = false
    ) {
        isSingleEvent = type.isSingleEvent && !isAnnounced
        self.type = type
        self.region = region
        self.gesture = gesture
        self.surface = surface
        self.device = device
        self.owner = owner
    }
}
