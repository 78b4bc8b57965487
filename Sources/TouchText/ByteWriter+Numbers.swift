/// Numbers as JSON has them. They are most of the cost of an event, so their digits are made a word at a time.
extension ByteWriter {
    /// No number takes more bytes than this.
    @inlinable package static var numberLength: Int { 20 }

    package mutating func append(integer: Int64) {
        if integer < 0 { append("-") }
        append(digitsOf: integer.magnitude)
    }

    /// Appends at most two decimals. NaN becomes 0, and an infinity a very large number.
    package mutating func append(hundredths value: Double) {
        let fraction = append(wholePartOf: value, unit: 100)
        if fraction != 0 { append(decimals: Self.digits(ofPairs: fraction) &<< 8) }
    }

    /// Appends at most six decimals. NaN becomes 0, and an infinity a very large number.
    package mutating func append(millionths value: Double) {
        let fraction = append(wholePartOf: value, unit: 1_000_000)
        if fraction != 0 { append(decimals: Self.eightDigits(of: fraction) &>> 8) }
    }

    /// Returns what is left, in `unit`s.
    @inline(__always) private mutating func append(wholePartOf value: Double, unit: UInt64) -> UInt64 {
        // Adding 2^52 rounds, and leaves the whole number in the low bits. Unlike a conversion, it cannot trap.
        let (exact, bias) = (abs(value) * Double(unit), 0x1p52)
        let scaled =
            exact < 1e15 ? (exact + bias).bitPattern &- bias.bitPattern : value.isNaN ? 0 : 1_000_000_000_000_000
        if value < 0 && scaled != 0 { append("-") }
        append(digitsOf: scaled / unit)
        return scaled % unit
    }

    /// The lowest byte of `decimals` is free for the point, which is two below '0'.
    @inline(__always) private mutating func append(decimals: UInt64) {
        append(word: (decimals | Self.zeros) &- 2, count: 8 &- decimals.leadingZeroBitCount >> 3)
    }

    @inline(__always) private mutating func append(digitsOf value: UInt64) {
        guard value >= 10 else { return append(word: value | 48, count: 1) }
        guard value < 100_000_000 else { return append(manyDigitsOf: value) }
        let digits =
            value < 10000
            ? Self.digits(ofPairs: (value / 100) &<< 32 | (value % 100) &<< 48) : Self.eightDigits(of: value)
        let leading = digits.trailingZeroBitCount & 56
        append(word: (digits | Self.zeros) &>> UInt64(truncatingIfNeeded: leading), count: 8 &- leading >> 3)
    }

    @inline(never) private mutating func append(manyDigitsOf value: UInt64) { append(text: String(value)) }

    /// Eight times '0'.
    private static var zeros: UInt64 { 0x3030_3030_3030_3030 }

    /// One digit in each byte, the first in the lowest. Multiplying and shifting divides every part of a word at once.
    @inline(__always) private static func eightDigits(of value: UInt64) -> UInt64 {
        let fours = value / 10000 | (value % 10000) &<< 32
        let hundreds = (fours &* 10486) &>> 20 & 0x0000_007f_0000_007f
        return digits(ofPairs: hundreds | (fours &- hundreds &* 100) &<< 16)
    }

    /// Splits a number under 100 in each two bytes into its two digits.
    @inline(__always) private static func digits(ofPairs pairs: UInt64) -> UInt64 {
        let tens = (pairs &* 103) &>> 10 & 0x000f_000f_000f_000f
        return tens | (pairs &- tens &* 10) &<< 8
    }
}
