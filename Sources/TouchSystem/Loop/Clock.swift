import Glibc
import TouchValues

package enum Clock {
    /// `CLOCK_MONOTONIC`, which input events are timed on.
    package static var now: Instant { Instant(nanoseconds: read(CLOCK_MONOTONIC)) }

    /// Seconds since 1970. It may jump either way, as when a machine with no clock of its own gets the time.
    package static var wallTime: Double { Double(read(CLOCK_REALTIME)) / 1e9 }

    /// A time of the monotonic clock as ISO 8601, in UTC and to the second.
    package static func date(of time: Instant) -> String {
        var (seconds, parts) = (time_t(read(CLOCK_REALTIME) / 1_000_000_000) - (now - time).seconds.whole, tm())
        gmtime_r(&seconds, &parts)
        var text = [CChar](repeating: 0, count: 40)
        let count = strftime(&text, text.count, "%Y-%m-%dT%H:%M:%S+00:00", &parts)
        return String(decoding: text[..<count].map(UInt8.init(bitPattern:)), as: UTF8.self)
    }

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
