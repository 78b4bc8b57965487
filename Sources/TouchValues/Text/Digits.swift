/// Writes numbers as JSON has them. They are most of the cost of an event, so their digits are made a word at a time.
///
/// Each function needs `room` bytes at `start`, and returns the end of the number.
@usableFromInline
package enum Digits {
    package typealias Place = UnsafeMutableRawPointer

    /// The longest number takes 20, and its last word 8 more.
    @inlinable package static var room: Int { 32 }

    package static func write(integer: Int64, at start: Place) -> Place {
        write(whole: integer.magnitude, isNegative: integer < 0, at: start)
    }

    package static func write(hundredths value: Double, at start: Place) -> Place {
        let scaled = magnitude(of: value, times: 100)
        let end = write(whole: scaled / 100, isNegative: value * 100 < -0.5, at: start)
        return write(decimals: digits(ofPairs: scaled % 100) &<< 8, at: end)
    }

    package static func write(millionths value: Double, at start: Place) -> Place {
        let scaled = magnitude(of: value, times: 1_000_000)
        let end = write(whole: scaled / 1_000_000, isNegative: value * 1_000_000 < -0.5, at: start)
        return write(decimals: eightDigits(of: scaled % 1_000_000) &>> 8, at: end)
    }

    /// Adding 2^52 rounds, and leaves the whole number in the low bits. Unlike a conversion, it cannot trap.
    @inline(__always) private static func magnitude(of value: Double, times unit: Double) -> UInt64 {
        let (exact, bias) = (abs(value) * unit, 0x1p52)
        return exact < 1e15 ? (exact + bias).bitPattern &- bias.bitPattern : value.isNaN ? 0 : 1_000_000_000_000_000
    }

    @inline(never) private static func write(whole: UInt64, isNegative: Bool, at start: Place) -> Place {
        let first = write(word: UInt64(UInt8(ascii: "-")), count: isNegative ? 1 : 0, at: start)
        // Counts, and the whole parts of shares and scales, are most of an event's numbers.
        if whole < 10 { return write(word: whole | zeros, count: 1, at: first) }
        guard whole < 100_000_000 else { return write(long: whole, at: first) }
        let digits = eightDigits(of: whole)
        // The last digit stays, even if it is a zero.
        let leading = (digits | 1 << 56).trailingZeroBitCount & 56
        return write(
            word: (digits | zeros) &>> UInt64(truncatingIfNeeded: leading), count: 8 &- leading >> 3, at: first)
    }

    @inline(never) private static func write(long whole: UInt64, at start: Place) -> Place {
        let middle = write(whole: whole / 100_000_000, isNegative: false, at: start)
        return write(word: eightDigits(of: whole % 100_000_000) | zeros, count: 8, at: middle)
    }

    /// The lowest byte of `decimals` is free for the point, which is two below '0'. Trailing zeros are left out.
    @inline(__always) private static func write(decimals: UInt64, at start: Place) -> Place {
        write(word: (decimals | zeros) &- 2, count: 8 &- decimals.leadingZeroBitCount >> 3, at: start)
    }

    /// Keeps the lowest `count` bytes of `word`, lowest first.
    @inline(__always) private static func write(word: UInt64, count: Int, at start: Place) -> Place {
        start.storeBytes(of: word.littleEndian, as: UInt64.self)
        return start + count
    }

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
