import TouchConfig
import TouchCore
import TouchSystem

extension Configuration {
    /// Whether `control` lets this user send `set_` requests.
    func givesControl(to user: UInt32?) -> Bool {
        guard let control, user != 0 else { return true }
        return user != nil && control.contains { Accounts.id(ofUser: $0.user) == user }
    }
}
