import TouchValues

/// The state machine of one attempt at one gesture. It is made when the gesture is armed, and hears `.landed` first.
///
/// It never sees a rival. It returns `.claim` when it has recognized its gesture, and then either hears
/// `.won`, or is dropped. If it is dropped after `began`, the arena sends the `cancelled`.
protocol Recognizer {
    /// When it wants `Input.timer`, or `.never`. This is read after every input.
    var deadline: Instant { get }
    mutating func handle(_ input: Input, _ fingers: FingerGroup) -> Action
    /// What an event would say now.
    func report(_ fingers: FingerGroup) -> Report

    /// Undoes what it has changed. It is called before the `cancelled` of a run that has sent `began`.
    mutating func cancel()
    /// For a multitouch gesture between two presses: whether a landing here is its next.
    func wantsNextPress(at point: SurfacePoint) -> Bool
    /// Called before the first input if an earlier attempt at the same gesture has taken this press too.
    mutating func overlap(_ earlier: Self)
}

extension Recognizer {
    mutating func cancel() {}
    func wantsNextPress(at point: SurfacePoint) -> Bool { true }
    mutating func overlap(_ earlier: Self) {}
}

enum Input {
    /// It was armed, or has taken one more finger.
    case landed
    case moved
    /// The fingers that lift are still in the group, so that an event counts them. When none remains, the recognizer
    /// has to fail, claim, end, or wait for its timer. A scroll that waits so is coasting.
    case lifted(remaining: ContactSet)
    case timer
    /// The answer to a claim. Its rivals have failed.
    case won
}

enum Action {
    case none
    /// Send `began`. A gesture may do so before it has won.
    case begin
    /// Send `began`, and claim.
    case beginAndClaim(Phrase)
    /// Send `changed`, if the report differs from the last.
    case change
    /// It has recognized its gesture, for this reason. It goes on hearing of its fingers while it waits to win.
    case claim(Phrase)
    /// It claims, but only for the case that no rival of this type takes the contact.
    case claimAfter(GestureType, Phrase)
    /// It claims with a report that is now fixed, and hears nothing more until `.won`.
    case finalClaim(Phrase)
    /// Send `ended`. Only a winner or an observer may.
    case end
    /// Send `began` and `ended` together.
    case beginAndEnd
    /// Send `ended`, and keep its contacts from rivals until they lift.
    case endAndHold
    /// Move the region's children to this offset, and send this phase. `changed` is sent only if they have moved.
    case scroll(to: Vector, Phase)
    case fail(CancelReason, Phrase)
}

/// What a run has to say of itself.
struct Report: Equatable {
    /// On the surface. The arena works out `location` and `unit` from it.
    var position: SurfacePoint
    var fingers: Int
    var details: GestureEvent.Details
}
