/// Why a command ends without success.
package enum CommandError: Error {
    /// Exit status 2.
    case usage(String)
    /// Exit status 1.
    case failure(String)
    /// Exit status 1, when all has been said.
    case reported
}
