import TouchConfig
import TouchCore
import TouchSystem

/// What a client's user may do.
extension Configuration {
    /// Whether the user may send `set_` requests.
    func givesControl(to user: UInt32?) -> Bool { control == nil || trusts(user) }

    /// Whether the user may read a device's raw touches, which show everything that is typed.
    func trusts(_ user: UInt32?) -> Bool { user == ThisProcess.user || isRootOrNamed(user) }

    /// Whether the user may put regions on a surface where another user has some.
    func isRootOrNamed(_ user: UInt32?) -> Bool {
        user == 0 || (user != nil && control?.contains { Accounts.id(ofUser: $0.user) == user } == true)
    }
}
