/// Where the daemon listens unless it is told otherwise.
package enum SocketPath {
    package static let system = "/run/touchd.sock"

    package static var forDaemon: String { chosen ?? (ThisProcess.isRoot ? nil : user) ?? system }

    /// In the order in which to try them.
    package static var forClients: [String] { chosen.map { [$0] } ?? [user, system].compactMap { $0 } }

    private static var chosen: String? { ThisProcess.variable("TOUCHD_SOCKET") }
    private static var user: String? { ThisProcess.variable("XDG_RUNTIME_DIR").map { $0 + "/touchd.sock" } }
}
