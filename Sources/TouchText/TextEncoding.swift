/// How a text file is encoded, as far as its first bytes tell.
package struct TextEncoding {
    /// UTF-16 rather than UTF-8.
    package let isWide: Bool
    /// The length of the byte order mark.
    package let markLength: Int
    private let isBigEndian: Bool

    package init(startOf bytes: ArraySlice<UInt8>) {
        let start = Array(bytes.prefix(4))
        let hasWideMark = start.starts(with: [0xff, 0xfe]) || start.starts(with: [0xfe, 0xff])
        let zeros = start.map { $0 == 0 }
        isWide = hasWideMark || zeros == [true, false, true, false] || zeros == [false, true, false, true]
        isBigEndian = start.first == 0xfe || start.first == 0
        markLength = hasWideMark ? 2 : start.starts(with: [0xef, 0xbb, 0xbf]) ? 3 : 0
    }

    /// Converts bytes that follow the mark.
    package func utf8(from bytes: ArraySlice<UInt8>) -> [UInt8] {
        guard isWide else { return Array(bytes) }
        let units = stride(from: bytes.startIndex, to: bytes.endIndex - 1, by: 2).map {
            UInt16(bytes[isBigEndian ? $0 : $0 + 1]) << 8 | UInt16(bytes[isBigEndian ? $0 + 1 : $0])
        }
        return Array(String(decoding: units, as: UTF16.self).utf8)
    }

    package static func utf8(fromWindows1252 bytes: [UInt8]) -> [UInt8] {
        let from0x80 = Array("€?‚ƒ„…†‡ˆ‰Š‹Œ?Ž??‘’“”•–—˜™š›œ?žŸ".unicodeScalars)
        return bytes.flatMap { ((0x80..<0xa0).contains($0) ? from0x80[Int($0) - 0x80] : Unicode.Scalar($0)).utf8 }
    }
}
