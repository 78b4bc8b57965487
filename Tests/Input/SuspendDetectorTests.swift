import Glibc
import Testing
import TouchSystem
import TouchValues

struct SuspendDetectorTests {
    /// Clocks that move on only when the process is held up, or the machine sleeps.
    final class Clocks {
        var (awake, asleep): (Int64, Int64) = (0, 0)
        var readingsUntilPause = -1

        func read(_ clock: clockid_t) -> Int64 {
            if readingsUntilPause == 0 { awake += 300_000_000 }
            readingsUntilPause -= 1
            return clock == CLOCK_MONOTONIC || clock == CLOCK_MONOTONIC_COARSE ? awake : awake + asleep
        }
    }

    @Test(arguments: 0..<15) func aPauseBetweenAnyTwoReadingsIsNoSuspend(readingsUntilPause: Int) {
        var detector = SuspendDetector()
        let clocks = Clocks()
        _ = detector.hasSlept(reading: clocks.read)
        clocks.readingsUntilPause = readingsUntilPause
        var verdicts: [Bool] = []
        for sleep: Int64 in [0, 2_000_000_000, 0, 0] {
            clocks.asleep += sleep
            verdicts.append(detector.hasSlept(reading: clocks.read))
        }
        #expect(verdicts == [false, true, false, false])
    }

    @Test func anEventThatIsReadLateIsNoSuspend() {
        var detector = SuspendDetector()
        let hasResumed = detector.hasResumed(near: Clock.now + .milliseconds(-60_000))
        #expect(!hasResumed)
    }
}
