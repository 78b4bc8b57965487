extension Double {
    /// The number as text, with at most two decimals and no trailing zeros.
    package var brief: String { Self.text { Digits.write(hundredths: self, at: $0) } }

    /// The number as text, with at most six decimals and no trailing zeros.
    package var precise: String { Self.text { Digits.write(millionths: self, at: $0) } }

    /// A finite decimal number. Swift's own parser also takes `nan`, `inf` and hexadecimal.
    package init?(decimal text: some StringProtocol) {
        let text = String(text)
        guard text.utf8.allSatisfy({ $0.isDigit || "+-.eE".utf8.contains($0) }),
            let value = Double(text), value.isFinite
        else { return nil }
        self = value
    }

    /// Rounds to a whole number without ever trapping.
    package var whole: Int { isNaN ? 0 : Int(min(max(self, -2e9), 2e9).rounded()) }

    private static func text(_ write: (Digits.Place) -> Digits.Place) -> String {
        String(unsafeUninitializedCapacity: Digits.room) { buffer in
            UnsafeMutableRawPointer(buffer.baseAddress).map { write($0) - $0 } ?? 0
        }
    }
}

extension BinaryInteger {
    package func hex(width: Int) -> String { String(self, radix: 16).padded(to: width, with: "0") }

    /// "1 region", "2 regions".
    package func counting(_ noun: String) -> String { "\(self) \(noun)\(self == 1 ? "" : "s")" }
}

extension UInt8 {
    package var isDigit: Bool { self &- 48 < 10 }
    package var isSpace: Bool { self == 32 || self &- 9 < 5 }
}
