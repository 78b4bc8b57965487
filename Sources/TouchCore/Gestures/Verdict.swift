import TouchValues

package enum Verdict {
    case undecided
    case recognized
    /// Nothing that the fingers do from now on matters.
    case recognizedForGood
    case failed(FailureCause)
    /// For an active run: there may be something new to report.
    case changed
    /// For an active run: it is over, and has succeeded.
    case ended
}

/// Why a run failed, with the numbers. These become words only when someone asks for an explanation.
package enum FailureCause {
    case moved(Double, limit: Double)
    case tooShort(Double, minimum: Double)
    case turnedTooLittle(Double, minimum: Double)
    case tooSlow(limit: Interval)
    case liftedEarly(after: Interval)
    case tooManyFingers(Int, limit: Int)
    case madeWay
    case wrongWay(Direction)
    case notStraight(Double, path: Double)
    case doesNotFit
    case notLocated
    case outside
    case lost
    case cancelled(CancelReason)

    var reason: CancelReason {
        switch self {
        case .moved, .wrongWay, .notStraight, .doesNotFit: .moved
        case .tooShort, .turnedTooLittle, .tooSlow, .liftedEarly: .lifted
        case .tooManyFingers, .madeWay, .notLocated: .fingers
        case .outside: .outside
        case .lost: .rival
        case .cancelled(let reason): reason
        }
    }
}
