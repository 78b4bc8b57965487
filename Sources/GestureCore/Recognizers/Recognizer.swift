import GestureEvents
import TouchGeometry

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

/// All that the arbiter knows of a type of gesture.
package struct Traits {
    package enum Lifecycle {
        /// Winning is its only event.
        case instant
        /// It begins when it wins, and holds its contacts until it ends.
        case continuous
        /// It begins when it is armed and ends when it wins; then it holds its contacts until they lift.
        case held
        /// It begins at once, and competes with nothing.
        case observing
    }

    /// How a gesture that may have to be repeated links one success to the next.
    package struct Repetition {
        package var count: Int
        var maxInterval: Interval
        var maxSpread: Double
    }

    package var lifecycle: Lifecycle
    /// The motion that it stands for, if it competes on how well that fits.
    var measure: Measure?
    /// If set, it counts from each finger's landing, and a finger that has lifted is still one of its fingers.
    package var repetition: Repetition?
    /// A type that it is no rival of within one region.
    var companion: GestureType?
}

package enum Stimulus {
    /// It was armed, or took one more finger.
    case landed
    case moved
    /// The lifted contacts are still in the run.
    case lifted(remaining: Int)
    case timer
}

package enum Verdict {
    case undecided
    case recognized
    /// Recognized for good: nothing that the fingers do from now on matters.
    case completed
    case failed(Failure)
    /// For an active run: there may be something new to report.
    case changed
    /// For an active run: it is over, and has succeeded.
    case finished
}

/// Why a run failed, with the numbers. These become words only when someone asks for an explanation.
package enum Failure {
    case moved(Double, limit: Double)
    case tooShort(Double, minimum: Double)
    case turnedTooLittle(Double, minimum: Double)
    case tooSlow(limit: Interval)
    case liftedEarly(after: Interval)
    case tooManyFingers(Int, limit: Int)
    case madeWay
    case wrongWay(Direction)
    case doesNotFit
    case notLocated
    case outside
    case lost
    case cancelled(CancelReason)

    var reason: CancelReason {
        switch self {
        case .moved, .wrongWay, .doesNotFit: .moved
        case .tooShort, .turnedTooLittle, .tooSlow, .liftedEarly: .lifted
        case .tooManyFingers, .madeWay, .notLocated: .fingers
        case .outside: .outside
        case .lost: .rival
        case .cancelled(let reason): reason
        }
    }
}

/// What a run has to say of itself.
package struct Report: Equatable {
    var position: SurfacePoint
    var details: GestureEvent.Details
}
