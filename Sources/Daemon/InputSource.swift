import TouchGeometry
import TouchText

/// Where the daemon's input comes from: devices, or a recording.
protocol InputSource: AnyObject {
    var grabbedDevices: [String] { get }
    /// Set once the daemon has nothing more to do.
    var outcome: Result<Void, Diagnostic>? { get }

    /// Processes the input and timers that are due, and returns the engine's time. Every change from outside starts here.
    func catchUp() -> Instant
    func configurationChanged()
    /// Called before the loop waits. Returns whether there is more to do at once.
    func prepareToWait() -> Bool
}
