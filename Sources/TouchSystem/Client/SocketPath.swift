/// Where the daemon listens unless it is told otherwise.
package enum SocketPath {
    package static let system = "/run/touchd.sock"

    package static var forDaemon: String { chosen ?? (ThisProcess.isRoot ? nil : user) ?? system }

    /// The paths at which a client looks for the daemon, in order.
    package static var forClients: [String] { chosen.map { [$0] } ?? [user, system].compactMap { $0 } }

    private static var chosen: String? { ThisProcess.variable("TOUCHD_SOCKET") }
    private static var user: String? { ThisProcess.variable("XDG_RUNTIME_DIR").map { $0 + "/touchd.sock" } }
}
