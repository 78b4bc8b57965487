/// One contact and the runs that contend for it. It outlasts the lift for as long as any of them is undecided.
package final class ArenaContact {
    package enum Status {
        /// A competing gesture has won it.
        case claimed
        /// None has yet, but one still may.
        case wanted
        case free
    }

    /// The region that it landed on and that region's ancestors, innermost first. It can only lose regions.
    var regions: [Region] = []
    var runs: [Run] = []
    var isDown = true
    var isClaimed = false
    /// Set while it may be half of a split thumb, and only observers have heard of it.
    var isUnconfirmed = false
    /// Set once a final claim that has to wait has defeated the runs of other types.
    var isReserved = false
    /// Whether it is on the arena's list of contacts to tidy.
    var needsTidying = false

    package var status: Status {
        if isClaimed { return .claimed }
        return (isDown && isUnconfirmed) || runs.contains { $0.isUndecided && $0.gesture.competes } ? .wanted : .free
    }

    func reset() { (isDown, isClaimed, isUnconfirmed, isReserved) = (true, false, false, false) }
}
