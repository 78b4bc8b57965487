import TouchRecordings
import TouchSystem
import TouchValues

/// A recording to play to the daemon's clients, in place of devices.
package struct ReplayPlan {
    /// What messages call it.
    package var name: String
    package var open: () throws(Diagnostic) -> Recording
    /// Where the recording comes from, if that may fall silent before its end.
    package var pipe: Descriptor?
    /// The speed of the replay, or nil to go as fast as the slowest client reads.
    package var speed: Double? = 1
    package var clientsToWaitFor = 0
    package var loops = false
    package var surface: String?

    package init(name: String, open: @escaping () throws(Diagnostic) -> Recording) {
        self.name = name
        self.open = open
    }
}
