import TouchCore
import TouchValues

/// Where an engine's input and its time come from: devices, a recording, or a test.
package protocol InputSource: AnyObject {
    /// The engine's time. Unlike `catchUp`, this processes nothing.
    var time: Instant { get }
    /// Whether its input comes faster or slower than it was made.
    var isVirtualTime: Bool { get }
    var grabbedDevices: [String] { get }
    /// The error that has ended the input, if one has.
    var failure: Diagnostic? { get }

    /// Processes the input and timers that are due, and returns the engine's time. Every change from outside starts here.
    func catchUp() -> Instant
    /// Opens, closes and grabs devices as the engine's surfaces now ask.
    func configurationChanged()
    /// A device's keys and axes as they are now, if it can be asked.
    func state(ofDevice id: String) -> [InputEvent]?
    /// Lets go of the devices, once the engine has shut down.
    func stop()
    /// Says whether the source has more input ready or has ended, so that the loop knows whether to wait.
    func prepareToWait() -> InputState
}

/// What a source with no devices of its own does.
extension InputSource {
    package var grabbedDevices: [String] { [] }
    package var failure: Diagnostic? { nil }
    package func configurationChanged() {}
    package func state(ofDevice id: String) -> [InputEvent]? { nil }
    package func stop() {}
}

package enum InputState {
    /// A descriptor or a timer will tell when there is more.
    case waiting
    case hasMore
    case finished
}
