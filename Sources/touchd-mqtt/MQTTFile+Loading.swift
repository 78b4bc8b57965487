import TouchConfig
import TouchProtocol
import TouchSystem
import TouchValues

extension MQTTFile {
    /// Reads the file. Returns nil while it is open for writing.
    static func load(_ path: String) throws(Diagnostics) -> MQTTFile? {
        let bytes: [UInt8]?
        do { bytes = try Files.finishedContents(of: path, limit: Document.sizeLimit, waiting: true) } catch {
            throw Diagnostics([Diagnostic("cannot read the file: \(error)")])
        }
        guard let bytes else { return nil }
        return try parse(bytes, from: path, hostName: ThisProcess.hostName) { Files.text(of: $0) != nil }
    }

    /// Whether the password or the certificates are open for writing.
    var hasUnfinishedCredentials: Bool {
        [passwordFile, caFile].compactMap { $0 }.contains { path in
            do { return try Files.finishedContents(of: path, limit: 0) == nil } catch { return false }
        }
    }

    /// It is read for each connection, so that a new password needs no restart.
    func password() throws(Failure) -> String? {
        guard let passwordFile else { return nil }
        // The name is left out, since people write the password itself there.
        let contents = try attempt("read the 'password_file'") { () throws(SystemError) in
            try Files.finishedContents(of: passwordFile, limit: 65535, waiting: true)
        }
        guard let bytes = contents else { throw Failure("the 'password_file' is still open for writing") }
        let lines = TextDecoder.text(of: bytes).split { $0 == "\n" || $0 == "\r" || $0 == "\r\n" }
        guard lines.count == 1 && bytes.count <= 65535 else {
            throw Failure("the 'password_file' must have one line, with the password alone")
        }
        return String(lines[0])
    }
}
