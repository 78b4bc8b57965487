import TouchValues

/// The transitions of one type of gesture. The state is in the `Run`, so one recognizer serves any number of them.
package protocol Recognizer: AnyObject {
    var traits: Traits { get }
    /// When a run that has just been armed wants `Stimulus.timer`.
    func deadline(of run: Run) -> Instant
    func judge(_ stimulus: Stimulus, _ run: Run, at time: Instant) -> Verdict
    func report(_ run: Run, at time: Instant) -> Report
}

extension Recognizer {
    package func deadline(of run: Run) -> Instant { .never }
}

package enum Stimulus {
    /// It was armed, or took one more finger.
    case landed
    case moved
    /// The lifted contacts are still in the run.
    case lifted(remaining: Int)
    case timer
}

/// What a run has to say of itself.
package struct Report: Equatable {
    var position: SurfacePoint
    var details: GestureEvent.Details
}
