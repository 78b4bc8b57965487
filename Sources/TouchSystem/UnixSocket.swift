import CLinux
import Glibc
import TouchValues

/// Unix sockets. A path that starts with `@` is abstract.
extension Descriptor {
    /// The connection never blocks.
    package static func connection(to path: String, datagrams: Bool = false) throws(SystemError) -> Descriptor {
        let socket = try unixSocket(datagrams ? SOCK_DGRAM : SOCK_STREAM)
        try withAddress(path) { connect(socket.number, $0, $1) }
        return socket
    }

    /// The file gets mode 0660 from the start, since whoever can connect can read every touch.
    static func listener(at path: String) throws(SystemError) -> Descriptor {
        let socket = try unixSocket(SOCK_STREAM)
        let mask = umask(0o117)
        defer { umask(mask) }
        try withAddress(path) { bind(socket.number, $0, $1) }
        try systemCall { listen(socket.number, 512) }
        return socket
    }

    package func accept() throws(SystemError) -> Descriptor {
        let connection = Descriptor(try systemCall { Glibc.accept(number, nil, nil) })
        connection.makeNonBlocking()
        return connection
    }

    /// Returns how many bytes the socket took, which may be none.
    package func send(_ bytes: ArraySlice<UInt8>) throws(SystemError) -> Int {
        try bytes.withUnsafeBytes { all in Result { () throws(SystemError) in try send(all) } }.get()
    }

    package func send(_ bytes: UnsafeRawBufferPointer) throws(SystemError) -> Int {
        let count = Glibc.send(number, bytes.baseAddress, bytes.count, Int32(MSG_NOSIGNAL))
        guard count < 0 else { return count }
        guard errno == EAGAIN || errno == EINTR else { throw SystemError() }
        return 0
    }

    /// Sends a datagram that carries a descriptor.
    func send(_ text: String, with descriptor: Descriptor) throws(SystemError) -> Int {
        try systemCall { touchd_send_descriptor(number, text, descriptor.number) }
    }

    /// Ends the connection, though the descriptor stays open.
    func shutDown() { shutdown(number, Int32(SHUT_RDWR)) }

    /// The user at the other end, as of when it connected.
    package var peerUser: UInt32? {
        var user: UInt32 = 0
        return touchd_peer_user(number, &user) == 0 ? user : nil
    }

    private static func unixSocket(_ type: __socket_type) throws(SystemError) -> Descriptor {
        Descriptor(
            try systemCall { socket(AF_UNIX, Int32(type.rawValue | SOCK_CLOEXEC.rawValue | SOCK_NONBLOCK.rawValue), 0) }
        )
    }

    private static func withAddress(_ path: String, _ call: (UnsafePointer<sockaddr>, socklen_t) -> Int32)
        throws(SystemError)
    {
        var address = sockaddr_un()
        address.sun_family = sa_family_t(AF_UNIX)
        let bytes = path.after("@").map { [0] + $0.utf8 } ?? Array(path.utf8)
        guard bytes.count < MemoryLayout.size(ofValue: address.sun_path) else { throw SystemError(ENAMETOOLONG) }
        withUnsafeMutableBytes(of: &address.sun_path) { $0.copyBytes(from: bytes) }
        let length = socklen_t(MemoryLayout<sa_family_t>.size + bytes.count)
        try systemCall {
            withUnsafePointer(to: address) { $0.withMemoryRebound(to: sockaddr.self, capacity: 1) { call($0, length) } }
        }
    }
}
