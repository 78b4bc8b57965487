import Glibc
import TouchValues

package enum Clock {
    /// `CLOCK_MONOTONIC`, which input events are timed on.
    package static var now: Instant { Instant(nanoseconds: read(CLOCK_MONOTONIC)) }

    /// Seconds since 1970. It may jump either way, as when a machine with no clock of its own gets the time.
    package static var wallTime: Double { Double(read(CLOCK_REALTIME)) / 1e9 }

    package static func sleep(_ interval: Interval) {
        var time = timespec(Instant.zero + interval)
        nanosleep(&time, nil)
    }

    static func read(_ clock: clockid_t) -> Int64 {
        var time = timespec()
        clock_gettime(clock, &time)
        return Int64(time.tv_sec) &* 1_000_000_000 &+ Int64(time.tv_nsec)
    }
}

extension timespec {
    init(_ time: Instant) {
        let (seconds, nanoseconds) = max(time.nanoseconds, 1).quotientAndRemainder(dividingBy: 1_000_000_000)
        self.init(tv_sec: .init(clamping: seconds), tv_nsec: .init(nanoseconds))
    }
}
