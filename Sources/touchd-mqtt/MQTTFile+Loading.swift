import TouchConfig
import TouchProtocol
import TouchSystem
import TouchValues

extension MQTTFile {
    static func load(_ path: String) throws(Diagnostics) -> MQTTFile {
        let bytes: [UInt8]
        do { bytes = try Descriptor(opening: path).readAll(limit: Document.sizeLimit) } catch {
            throw Diagnostics([Diagnostic("cannot read the file: \(error)")])
        }
        return try parse(bytes, from: path, hostName: ThisProcess.hostName) { Files.text(of: $0) != nil }
    }

    /// It is read for each connection, so that a new password needs no restart.
    func password() throws(Failure) -> String? {
        guard let passwordFile else { return nil }
        // The name is left out, since people write the password itself there.
        let bytes = try attempt("read the 'password_file'") { () throws(SystemError) in
            try Descriptor(opening: passwordFile).readAll(limit: 65535)
        }
        let lines = TextDecoder.text(of: bytes).split { $0 == "\n" || $0 == "\r" || $0 == "\r\n" }
        guard lines.count == 1 && bytes.count <= 65535 else {
            throw Failure("the 'password_file' must have one line, with the password alone")
        }
        return String(lines[0])
    }
}
