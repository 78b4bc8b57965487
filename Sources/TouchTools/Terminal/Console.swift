import TouchProtocol
import TouchSystem

/// Standard output. When its reader has gone, the command ends without a word.
package enum Console {
    package static func write(_ text: String) throws(CommandError) {
        do { try Descriptor.output.write(text) } catch { throw failure(error) }
    }

    static func write(_ buffer: borrowing ByteBuffer) throws(CommandError) {
        do { try buffer.withBytes(Descriptor.output.write) } catch { throw failure(error) }
    }

    static func write(json: JSON) throws(CommandError) { try write(json.encoded + "\n") }

    static func tint(_ text: String, _ ink: Ink) -> String { ink.apply(to: text, if: Descriptor.output.usesColor) }

    /// Writes a line for people to standard error.
    package static func say(_ line: String) { try? Descriptor.errors.write(line + "\n") }

    private static func failure(_ error: SystemError) -> CommandError {
        if error.isBrokenPipe { ThisProcess.exit(0) }
        return .failure("cannot write to standard output: \(error)")
    }
}
