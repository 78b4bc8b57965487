import TouchValues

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
