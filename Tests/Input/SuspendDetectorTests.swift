import Testing
import TouchSystem
import TouchValues

@Suite struct SuspendDetectorTests {
    @Test(arguments: [0, 60, 60_000] as [Int32]) func anEventThatIsReadLateIsNoSuspend(lateness: Int32) {
        var detector = SuspendDetector()
        let hasResumed = detector.hasResumed(near: Clock.now + .milliseconds(-lateness))
        #expect(!hasResumed)
    }
}
