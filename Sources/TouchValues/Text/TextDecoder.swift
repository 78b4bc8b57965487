import Glibc

/// Turns text into UTF-8 through `iconv`. Text is UTF-8, or what its byte order mark says.
package final class TextDecoder {
    private static let marks: KeyValuePairs<String, [UInt8]> = [
        "UTF-8": [0xef, 0xbb, 0xbf], "UTF-32LE": [0xff, 0xfe, 0, 0], "UTF-32BE": [0, 0, 0xfe, 0xff],
        "UTF-16LE": [0xff, 0xfe], "UTF-16BE": [0xfe, 0xff],
    ]

    package let encoding: String
    package let markLength: Int
    private let converter: iconv_t?

    package init(startOf bytes: some Sequence<UInt8>) {
        let found = Self.marks.first { bytes.starts(with: $0.value) }
        (encoding, markLength) = (found?.key ?? "UTF-8", found?.value.count ?? 0)
        let opened = iconv_open("UTF-8", encoding)
        converter = Int(bitPattern: opened) == -1 ? nil : opened
    }

    deinit { if let converter { iconv_close(converter) } }

    /// A whole file as text. What is not valid UTF-8, such as a comment in another encoding, becomes U+FFFD.
    package static func text(of file: [UInt8]) -> String {
        let decoder = TextDecoder(startOf: file)
        var rest = Array(file.dropFirst(decoder.markLength))
        return String(decoding: decoder.decode(&rest) + rest, as: UTF8.self)
    }

    /// Converts as much as is whole and valid, and leaves the rest in `bytes`.
    package func decode(_ bytes: inout [UInt8]) -> [UInt8] {
        guard let converter else { return [] }
        var (unread, room) = (bytes.count, bytes.count * 2)
        let text = [UInt8](unsafeUninitializedCapacity: room) { output, count in
            bytes.withUnsafeMutableBytes { input in
                var source = input.baseAddress?.assumingMemoryBound(to: CChar.self)
                var target = UnsafeMutableRawPointer(output.baseAddress)?.assumingMemoryBound(to: CChar.self)
                _ = iconv(converter, &source, &unread, &target, &room)
                count = input.count * 2 - room
            }
        }
        bytes.removeFirst(bytes.count - unread)
        return text
    }
}
