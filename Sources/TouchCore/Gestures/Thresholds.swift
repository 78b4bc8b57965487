import TouchValues

/// The gestures' defaults, and the tuned numbers that users can notice.
enum Thresholds {
    /// A fingertip rolls a millimetre or two while it presses.
    static let stillDistance = Length.millimetres(3)
    static let tapDuration = Interval.milliseconds(1000)
    static let tapInterval = Interval.milliseconds(300)
    static let tapSpread = Length.millimetres(10)
    static let longPressDuration = Interval.milliseconds(500)
    /// Under `stillDistance`, so that a moving finger is a drag before it stops being a tap.
    static let dragDistance = Length.millimetres(2.5)
    static let swipeDistance = Length.millimetres(10)
    static let swipeDuration = Interval.milliseconds(2000)
    /// The least share of its path that a swipe's translation is. A half circle has 0.64, and a right angle 0.71.
    static let swipeStraightness = 0.8
    static let swipePathStep = Length.millimetres(2)
    static let pinchDistance = Length.millimetres(3)
    static let rotationDegrees = 10.0

    /// A contact that lands this near one of this age may be half of a thumb, until it has lasted `splitThumbTime`.
    static let splitThumbDistance = Length.millimetres(10)
    static var splitThumbAge: Interval { .milliseconds(100) }
    static var splitThumbTime: Interval { .milliseconds(60) }

    static var velocityWindow: Interval { .milliseconds(100) }
    /// A finger that has been silent for this long has stopped.
    static var restTime: Interval { .milliseconds(80) }
    /// How far ahead a drag's end is predicted, in seconds.
    static var coastingTime: Double { 0.25 }
    /// A last step back by less than this is jitter, and no reversal: in points, in scale, and in degrees.
    static var reversal: (travel: Double, spread: Double, angle: Double) { (2, 0.01, 1) }
}
