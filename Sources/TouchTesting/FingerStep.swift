import TouchClient

/// One step of a finger script, in the surface's points. Steps with no wait between them happen in one frame.
///
/// Fingers are numbered from 0 to 63.
public enum FingerStep: Sendable {
    /// A finger or a pen lands.
    case down(x: Double, y: Double, finger: Int = 0, kind: SpatialEventCollection.Event.Kind = .finger)
    /// A finger that is down jumps to a place.
    case move(x: Double, y: Double, finger: Int = 0)
    /// Fingers that are down move in straight lines, with a frame every 10 ms.
    case glide(to: [Int: Point], seconds: Double)
    /// A finger lifts.
    case up(finger: Int = 0)
    /// Virtual time passes, and timers run.
    case wait(seconds: Double)
    /// All touches are cancelled, as when the panel is unplugged.
    case unplug
}

/// A script that cannot be played, or regions that the daemon would refuse.
public struct TestScreenError: Error, CustomStringConvertible {
    /// What is wrong.
    public let description: String

    init(_ description: String) { self.description = description }
}
