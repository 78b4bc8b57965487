extension Double {
    /// At most two decimals, and no trailing zeros.
    package var brief: String {
        var buffer = ByteBuffer(capacity: 64)
        buffer.append(hundredths: self)
        return buffer.text
    }

    /// At most six decimals, and no trailing zeros.
    package var precise: String {
        var buffer = ByteBuffer(capacity: 64)
        buffer.append(millionths: self)
        return buffer.text
    }

    /// A finite decimal number. Swift's own parser also takes `nan`, `inf` and hexadecimal.
    package init?(decimal text: some StringProtocol) {
        guard text.utf8.allSatisfy({ $0.isDigit || "+-.eE".utf8.contains($0) }),
            let value = Double(text), value.isFinite
        else { return nil }
        self = value
    }

    /// Rounds to a whole number without ever trapping.
    package var whole: Int { isNaN ? 0 : Int(min(max(self, -2e9), 2e9).rounded()) }
}

extension BinaryInteger {
    package func hex(width: Int) -> String { String(self, radix: 16).padded(to: width, with: "0") }

    /// "1 region", "2 regions".
    package func counting(_ noun: String) -> String { "\(self) \(noun)\(self == 1 ? "" : "s")" }
}

extension UInt8 {
    @inlinable package var isDigit: Bool { self &- 48 < 10 }
    @inlinable package var isSpace: Bool { self == 32 || self &- 9 < 5 }
}
