import TouchCore
import TouchValues

/// Where the daemon's input comes from: devices, or a recording.
protocol InputSource: AnyObject {
    var grabbedDevices: [String] { get }
    /// The engine's time. Unlike `catchUp`, this processes nothing.
    var time: Instant { get }
    /// Whether its input comes faster or slower than it was made.
    var isVirtualTime: Bool { get }
    /// What broke it off, once it is finished.
    var failure: Diagnostic? { get }

    /// Processes the input and timers that are due, and returns the engine's time. Every change from outside starts here.
    func catchUp() -> Instant
    func configurationChanged()
    /// A device's keys and axes as they are now, if it can be asked.
    func state(ofDevice id: String) -> [InputEvent]?
    /// Called once the engine has shut down.
    func stop()
    /// Called before the loop waits.
    func prepareToWait() -> InputState
}

enum InputState {
    /// A descriptor or a timer will tell when there is more.
    case waiting
    case hasMore
    case finished
}
