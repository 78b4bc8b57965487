import Glibc
import TouchValues

/// A listening socket, whose file goes with it unless systemd owns it.
package final class Listener {
    package let descriptor: Descriptor
    private let file: (path: String, identity: [UInt64]?)?

    package init(inherited descriptor: Descriptor) {
        self.descriptor = descriptor
        file = nil
    }

    /// Replaces a stale socket file, and nothing else.
    package init(at path: String) throws(Failure) {
        let name = path.printable
        guard path.utf8.count <= 107 else {
            throw Failure("the socket path \(name) is longer than the limit of 107 bytes")
        }
        guard !path.isEmpty && path.first != "@" else {
            throw Failure("the socket must be a file, such as /run/touchd.sock")
        }
        if Files.identity(of: path) != nil {
            guard Files.kind(of: path) == .socket else {
                throw Failure("\(name) exists and is not a socket; remove it, or choose another path with --socket")
            }
            do {
                _ = try Descriptor.connection(to: path)
            } catch {
                if error.isRefused { unlink(path) }
            }
            guard Files.identity(of: path) == nil else {
                throw Failure(
                    "\(name) is in use, by touchd.socket or by another touchd",
                    remedy: "stop the service with 'sudo systemctl stop touchd.socket touchd.service', or choose "
                        + "another path with --socket")
            }
        }
        descriptor = try attempt("listen on \(name)") { () throws(SystemError) in try Descriptor.listener(at: path) }
        file = (path, Files.identity(of: path))
    }

    deinit { removeFile() }

    package func removeFile() {
        if let file, Files.identity(of: file.path) == file.identity { unlink(file.path) }
    }
}
