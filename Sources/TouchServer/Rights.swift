import TouchCore
import TouchProtocol
import TouchSystem
import TouchValues

/// What a client's user may do.
extension Configuration {
    /// Whether the user may send `set_` requests.
    func givesControl(to user: UInt32?) -> Bool { control == nil || trusts(user) }

    func requireControl(of client: Client) throws(Refusal) {
        guard !givesControl(to: client.user) else { return }
        throw Refusal(.forbidden, "user \(client.userName.quoted) is not in the region file's 'control' list")
    }

    /// For what shows or does everything that a finger can, whoever's regions it is on.
    func requireTrust(in client: Client, to action: String) throws(Refusal) {
        guard !trusts(client.user) else { return }
        throw Refusal(
            .forbidden,
            "user \(client.userName.quoted) may not \(action); use sudo, or name the user in the region file's 'control'"
        )
    }

    /// Refuses regions that would lie above another user's, and hear what is typed there. A client may always take its own away.
    func requireRight(of client: Client, toPlace regions: [RegionSpec], on surface: Surface) throws(Refusal) {
        try requireControl(of: client)
        let lists = surface.lists.dropFirst().filter { $0.count > 0 }
        let isWithdrawal = regions.isEmpty && lists.contains { $0.owner == client.owner }
        guard !isWithdrawal && lists.contains(where: { $0.user != client.user }) else { return }
        guard isRootOrNamed(client.user) else {
            throw Refusal(
                .forbidden,
                "another user's program has regions on surface \(surface.name.quoted); to share it, name both users "
                    + "in the region file's 'control'")
        }
    }

    private func trusts(_ user: UInt32?) -> Bool { user == ThisProcess.user || isRootOrNamed(user) }

    private func isRootOrNamed(_ user: UInt32?) -> Bool {
        user == 0 || (user != nil && control?.contains { Accounts.id(ofUser: $0.user) == user } == true)
    }
}
