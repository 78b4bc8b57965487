/// Finds out, for one connection, whether another panel has this one's name.
///
/// A panel leaves its token as a retained message on its `owner` topic. Of two that claim a name at once, the one whose
/// claim the broker got last keeps it.
struct NameClaim {
    let token: String
    let topics: Topics
    /// Of the name that this panel takes if its own is in use. Nil if it has to keep its own.
    let spare: Topics?

    private var owner: String?
    private var isOwnerOnline = false
    private var hasSpare = false
    private var hasOwnClaimArrived = false

    init(token: String, topics: Topics, spare: Topics?) {
        self.token = token
        self.topics = topics
        self.spare = spare
    }

    var subscriptions: [String] { [topics.owner, topics.availability] + [spare?.owner].compactMap { $0 } }

    /// Once the retained messages have come: whether another panel is using the name, or has made this one give it up.
    var isTaken: Bool { hasSpare || (isOwnerOnline && owner ?? token != token) }

    /// Returns true for another panel's claim that has replaced this one's.
    mutating func take(_ text: String, from topic: String, isRetained: Bool) -> Bool {
        if topic == topics.availability { isOwnerOnline = text == "online" }
        if topic == spare?.owner { hasSpare = text == token }
        guard topic == topics.owner && !text.isEmpty else { return false }
        owner = text
        if text == token && !isRetained { hasOwnClaimArrived = true }
        return hasOwnClaimArrived && text != token
    }
}
