import TouchProtocol
import TouchSystem
import TouchValues

/// One client, with or without a socket: who it is, what it wants to hear, and the lines on their way to it.
package final class Client {
    package let id: Int
    let user: UInt32?
    package let connectedAt = Clock.now
    var outbox = Outbox()
    var filter = RunFilter()
    package internal(set) var hasSubscribed = false
    /// Whether it has asked for `contacts` lines.
    var isInspecting = false
    /// Whether the region file's `control` lets its user in, as of its `inspect` or the last reload.
    var hasControl = false
    /// Set once it has missed events, since a frame had too many for all clients.
    var isCrowdedOut = false
    /// Set while its reply waits until the change that it confirms is saved, so that a crash cannot undo that. A gesture
    /// for it does not wait.
    var isHeld = false

    init(id: Int, user: UInt32?) {
        self.id = id
        self.user = user
    }

    package var owner: Owner { .client(id) }
    var userName: String { user.map(Accounts.name(ofUser:)) ?? "unknown" }

    /// Whether `inspect` shows it a contact that landed on a region of `regionOwner`, or with nil on none.
    func maySee(contactOn regionOwner: Owner?) -> Bool {
        hasControl ? regionOwner?.isVisible(to: owner) ?? true : regionOwner == .file
    }

    /// Takes the lines that are waiting, for a client that has no socket.
    package func takeLines() -> [[UInt8]] {
        defer { outbox.remove(sent: outbox.bytes.count) }
        return outbox.bytes.withBytes { $0.split(separator: 10).map(Array.init) }
    }
}
