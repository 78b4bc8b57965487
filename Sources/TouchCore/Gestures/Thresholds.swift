import TouchValues

/// The tuned numbers that users can notice, and that are no option of one gesture.
enum Thresholds {
    /// How far a finger that is meant to be still may move. A fingertip rolls a millimetre or two while it presses.
    static var stillDistance: Length { .millimetres(3) }

    /// How far a finger moves before that is a stroke, unless a gesture's `min_distance` says otherwise.
    static var strokeDistance: Length { .millimetres(2.5) }

    /// How far a stuck contact may jitter.
    static var stuckTolerance: Length { .millimetres(1) }
    /// No person holds a button, or keeps a finger quite still, for longer than this without a reason.
    static var longestRest: Interval { .milliseconds(30_000) }

    /// A finger that has woken a surface may bounce for this long after its lift.
    static var wakingBounce: Interval { .milliseconds(100) }
    /// Nothing is swallowed later than this after a wake, so that a ghost that has woken a surface cannot block it.
    static var longestWakingTouch: Interval { .milliseconds(2000) }

    /// A finger that lands this soon after a modal region has appeared was aimed at what was there before.
    static var modalPause: Interval { .milliseconds(250) }
    /// A finger that lands this soon and this near after one that has closed a modal region is half of a double tap.
    static var doubleTap: (time: Interval, distance: Length) { (.milliseconds(400), .millimetres(10)) }

    /// Landings on two nodes of one panel are the same touch if they are no further apart than this.
    static var echoTime: Interval { .milliseconds(1000) }

    /// The least share of its path that a swipe's translation is. A half circle has 0.64, and a right angle 0.71.
    static var swipeStraightness: Double { 0.8 }
    static var swipePathStep: Length { .millimetres(2) }

    /// A contact that lands this near one of this age may be half of a thumb, until it has lasted `splitThumbTime`.
    static var splitThumbDistance: Length { .millimetres(10) }
    static var splitThumbAge: Interval { .milliseconds(100) }
    static var splitThumbTime: Interval { .milliseconds(60) }

    /// While one finger moves and another has moved less than this, no motion is favoured for this long after a landing.
    static var lateFingerDistance: Length { .millimetres(1) }
    static var lateFingerTime: Interval { .milliseconds(60) }
    /// How much motion it takes to decide once a late finger has started.
    static var freshEvidence: Length { .millimetres(2) }
    /// A finger that slides in is reported this near the edge until its middle is over the sensor. Meanwhile the hand
    /// moves by up to the radius of a fingertip, however long that takes.
    static var edgeWidth: Length { .millimetres(1.5) }
    static var pinnedDistance: Length { .millimetres(8) }

    /// Near the centre of a dial, a small move would be a large turn.
    static var dialHub: Length { .millimetres(3) }
    /// A finger that stays this near its landing for longer than this has gripped a dial, and does not scroll its list.
    static var dialRest: (distance: Length, time: Interval) { (.millimetres(1), .milliseconds(100)) }
    /// How far past the boundary a finger goes to reverse a control's last step.
    static var stepReversal: Length { .millimetres(1) }
    /// A repeat that is due this long before the daemon gets to it has been missed.
    static var missedRepeat: Interval { .milliseconds(50) }

    /// In points a second: the speed that starts a scroll coasting, and that under which it stops.
    static var coastingSpeeds: (start: Double, stop: Double) { (50, 10) }
    /// The share of its speed that coasting content keeps each millisecond.
    static var coastingDecay: Double { 0.998 }
    static var coastingStep: Interval { .milliseconds(16) }

    /// How long content takes to reach a snap point or an animated offset, beyond any coast.
    static var glideTime: Interval { .milliseconds(350) }
    /// Content that is slower than this, which is 10 mm a second, looks still. A finger may press it, or take it over.
    static var slowScroll: (distance: Length, time: Interval) { (.millimetres(1), .milliseconds(100)) }

    /// A contact that has gone this far has shown its direction, and waits for no more fingers.
    static var committedDistance: Length { .millimetres(5) }
    /// A held contact is at rest while it stays within this, and a rest is played for no longer than this.
    static var restingJitter: Length { .millimetres(0.5) }
    static var playedRest: Interval { .milliseconds(50) }
    /// On a touchscreen, the rest that ends a held tap is played for no longer than this.
    static var playedTap: Interval { .milliseconds(5) }
    /// A finger that has moved and stopped is played as still for up to this long. Less would turn its lift into a fling.
    static var playedStop: Interval { .milliseconds(200) }

    /// The lengths between which desktops change their minds about a rest: a tap or a long press while a finger is down,
    /// and a double tap or two taps while none is. A rest is never played shorter than the part of it that lies here.
    static func restLimits(onTouchpad: Bool, isDown: Bool) -> ClosedRange<Interval> {
        if onTouchpad { return .milliseconds(150) ... .milliseconds(350) }
        return isDown ? .milliseconds(450) ... .milliseconds(1100) : .milliseconds(250) ... .milliseconds(550)
    }

    /// How much faster a twin that is behind follows a finger. Much more would turn a slow drag into a fling.
    static var catchUpSpeed: Double { 1.25 }
    /// How far past the edge a contact that is taken back leaps, as a share of the axis. libinput complains of 5%.
    static var leapOvershoot: Double { 0.03 }
    /// It then rests for this long, so that the leap is no fling.
    static var restAfterLeap: Interval { .milliseconds(100) }
    /// Longer than the 180 ms that libinput lets a tap last.
    static var touchpadTapTime: Interval { .milliseconds(250) }

    static var velocityWindow: Interval { .milliseconds(100) }
    /// A finger that has been silent for this long has stopped.
    static var restTime: Interval { .milliseconds(80) }
    /// How far ahead a drag's end is predicted, in seconds.
    static var coastingTime: Double { 0.25 }
    /// A last step back by less than this is jitter, and no reversal: in points, in scale, and in degrees.
    static var reversal: (travel: Double, spread: Double, angle: Double) { (2, 0.01, 1) }
}
