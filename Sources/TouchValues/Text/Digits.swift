/// Writes numbers as JSON has them. They are most of the cost of an event, so their digits are made a word at a time.
///
/// Each function needs `room` bytes at `start`, and returns the end of the number.
package enum Digits {
    package typealias Place = UnsafeMutableRawPointer

    /// The longest number takes 20, and its last word 8 more.
    package static var room: Int { 32 }

    package static func write(integer: Int64, at start: Place) -> Place {
        write(whole: integer.magnitude, at: integer < 0 ? writeMinus(at: start) : start)
    }

    package static func write(hundredths value: Double, at start: Place) -> Place {
        write(value, places: 2, unit: 100, at: start)
    }

    package static func write(millionths value: Double, at start: Place) -> Place {
        write(value, places: 6, unit: 1_000_000, at: start)
    }

    /// `unit` is ten to the power of `places`.
    @inline(__always) private static func write(_ value: Double, places: Int, unit: UInt64, at start: Place) -> Place {
        let scaled = magnitude(of: value, times: Double(unit))
        let first = value < 0 && scaled != 0 ? writeMinus(at: start) : start
        guard scaled < 100_000_000 else {
            let point = write(whole: scaled / unit, at: first)
            return write(decimals: eightDigits(of: scaled % unit), count: places, at: point)
        }
        // One word holds all digits of a position or a share.
        let digits = eightDigits(of: scaled)
        return write(decimals: digits, count: places, at: write(digits: digits, count: 8 - places, at: first))
    }

    /// Adding 2^52 rounds, and leaves the whole number in the low bits. Unlike a conversion, it cannot trap.
    private static func magnitude(of value: Double, times unit: Double) -> UInt64 {
        let (exact, bias) = (abs(value) * unit, 0x1p52)
        return exact < 1e15 ? (exact + bias).bitPattern &- bias.bitPattern : value.isNaN ? 0 : 1_000_000_000_000_000
    }

    private static func writeMinus(at start: Place) -> Place {
        write(word: UInt64(UInt8(ascii: "-")), count: 1, at: start)
    }

    @inline(never) private static func write(whole: UInt64, at start: Place) -> Place {
        if whole < 10 { return write(word: whole | zeros, count: 1, at: start) }
        guard whole < 100_000_000 else { return write(long: whole, at: start) }
        return write(digits: eightDigits(of: whole), count: 8, at: start)
    }

    /// Writes the first `count` digits without leading zeros. The last of them stays, even if it is a zero.
    @inline(__always) private static func write(digits: UInt64, count: Int, at start: Place) -> Place {
        let leading = (digits | 1 &<< (8 * count - 8)).trailingZeroBitCount & 56
        return write(word: (digits | zeros) &>> leading, count: count &- leading >> 3, at: start)
    }

    @inline(never) private static func write(long whole: UInt64, at start: Place) -> Place {
        let middle = write(whole: whole / 100_000_000, at: start)
        return write(word: eightDigits(of: whole % 100_000_000) | zeros, count: 8, at: middle)
    }

    /// Writes a point and the last `count` digits, without trailing zeros.
    @inline(__always) private static func write(decimals digits: UInt64, count: Int, at start: Place) -> Place {
        // The lowest byte is left free for the point, which is two below '0'.
        let decimals = (digits &>> (64 - 8 * count)) &<< 8
        return write(word: (decimals | zeros) &- 2, count: 8 &- decimals.leadingZeroBitCount >> 3, at: start)
    }

    /// Keeps the lowest `count` bytes of `word`, lowest first.
    private static func write(word: UInt64, count: Int, at start: Place) -> Place {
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
    private static func digits(ofPairs pairs: UInt64) -> UInt64 {
        let tens = (pairs &* 103) &>> 10 & 0x000f_000f_000f_000f
        return tens | (pairs &- tens &* 10) &<< 8
    }
}
