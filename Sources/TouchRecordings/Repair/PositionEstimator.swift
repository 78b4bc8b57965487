import TouchValues

/// Contacts that wait for a coordinate. Each lands where it started and then moves, so that no stroke is cut short.
extension ContactTracker {
    /// When the next of them has waited long enough.
    var deadline: Instant { estimates.values.reduce(.never) { min($0, $1.deadline) } }

    /// Takes a frame's values. A contact stops waiting once it has both coordinates, or any contact lifts: fingers that
    /// were down together must not come out one after the other.
    mutating func updateEstimates(_ state: DeviceState, at time: Instant) {
        let values = FrameValues(state, ignoringNew: false)
        let hasLift = state.slots.contains {
            ($0.status.isTouching || $0.status == .awaitingPosition) && ($0.ending != nil || !isPressing($0, values))
        }
        for index in estimates.keys {
            let slot = state.slots[index]
            let isDown = slot.ending == nil && isPressing(slot, values)
            if slot.status != .awaitingPosition && !(slot.isEstimated && slot.status.isTouching) {
                estimates[index] = nil
            } else if slot.status != .awaitingPosition {
                if isDown { estimates[index]?.observe(slot) }
            } else if slot.ending == .replaced || isPalm(slot) {
                estimates[index] = nil
            } else {
                if isDown { estimates[index]?.observe(slot) }
                if hasLift || estimates[index]?.isComplete == true { estimates[index]?.deadline = time }
            }
        }
    }

    /// Fills the frame with the landings of the contacts whose wait is over.
    mutating func landEstimates(_ state: inout DeviceState, at time: Instant) {
        begin(at: time)
        let values = FrameValues(state, ignoringNew: false)
        for (index, estimate) in estimates.sorted(by: { $0.key < $1.key }) where estimate.deadline <= time {
            estimates[index]?.deadline = .never
            guard state.slots[index].status == .awaitingPosition else { continue }
            state.slots[index].isEstimated = !estimate.isComplete
            state.slots[index].status = land(&state.slots[index], at: index, estimate.start, values)
        }
    }

    /// Fills the frame with the movement that those contacts made while they waited.
    mutating func moveEstimates(_ state: DeviceState) {
        let landed = frame.landed
        begin(at: frame.time)
        for number in landed {
            guard let estimate = estimates[Int(frame.contacts[number].source.slot)], estimate.current != estimate.start
            else { continue }
            frame.contacts[number].position = projection.point(estimate.current)
            frame.moved.insert(number)
        }
    }
}
