/// A length of time. Arithmetic saturates, so no timestamp from a device or a file can overflow it.
@usableFromInline package struct Interval: Comparable, Hashable, Sendable {
    @usableFromInline package var nanoseconds: Int64

    @inlinable package init(nanoseconds: Int64) { self.nanoseconds = nanoseconds }

    package init(seconds: Double) {
        nanoseconds = abs(seconds) < 9e9 ? Int64((seconds * 1e9).rounded()) : seconds < 0 ? -.max : .max
    }

    package static var zero: Interval { Interval(nanoseconds: 0) }
    @inlinable package static var forever: Interval { Interval(nanoseconds: .max) }
    package static func milliseconds(_ count: Int32) -> Interval {
        Interval(nanoseconds: Int64(count) * 1_000_000)
    }

    package var seconds: Double { Double(nanoseconds) / 1e9 }

    @inlinable package static func < (left: Interval, right: Interval) -> Bool { left.nanoseconds < right.nanoseconds }
}

/// A moment on the monotonic clock, or on a recording's.
@usableFromInline package struct Instant: Comparable, Hashable, Sendable {
    @usableFromInline package var nanoseconds: Int64

    @inlinable package init(nanoseconds: Int64) { self.nanoseconds = nanoseconds }

    package init(seconds: Int64, microseconds: Int64) {
        let whole = min(max(seconds, 0), 9_000_000_000)
        nanoseconds = whole &* 1_000_000_000 &+ min(max(microseconds, 0), 999_999) &* 1000
    }

    package static var zero: Instant { Instant(nanoseconds: 0) }
    /// The deadline of a timer that is not set.
    @inlinable package static var never: Instant { Instant(nanoseconds: .max) }

    package var seconds: Double { Double(nanoseconds) / 1e9 }

    /// The first moment at which `limit`, counted from this one, is exceeded. Reaching a limit still satisfies it.
    package func past(_ limit: Interval) -> Instant { self + limit + Interval(nanoseconds: 1) }

    @inlinable package static func + (start: Instant, interval: Interval) -> Instant {
        let (sum, overflow) = start.nanoseconds.addingReportingOverflow(interval.nanoseconds)
        return overflow ? .never : Instant(nanoseconds: sum)
    }

    @inlinable package static func - (end: Instant, start: Instant) -> Interval {
        let (difference, overflow) = end.nanoseconds.subtractingReportingOverflow(start.nanoseconds)
        return overflow ? .forever : Interval(nanoseconds: difference)
    }

    @inlinable package static func < (left: Instant, right: Instant) -> Bool { left.nanoseconds < right.nanoseconds }
}
