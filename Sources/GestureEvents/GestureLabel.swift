import TouchJSON
import TouchText

/// Whose regions these are: the region file's, or one client's.
@usableFromInline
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
    /// These names as the members of a JSON object, so that they are escaped once and not for every event.
    package let jsonMembers: ByteBuffer

    package init(type: GestureType, region: String, gesture: String, surface: String, device: String, owner: Owner) {
        self.type = type
        self.region = region
        self.gesture = gesture
        self.surface = surface
        self.device = device
        self.owner = owner
        var members = ByteBuffer(capacity: 96)
        members.append(#""region":"#)
        members.append(quoting: region)
        members.append(#","gesture":"#)
        members.append(quoting: gesture)
        members.append(#","surface":"#)
        members.append(quoting: surface)
        members.append(#","device":"#)
        members.append(quoting: device)
        jsonMembers = members
    }
}
