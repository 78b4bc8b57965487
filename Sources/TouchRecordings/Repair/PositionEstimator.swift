import TouchCore
import TouchValues

/// Repairs the touches of a recording that was started, or cut, after their coordinates were sent.
///
/// Such a touch waits for its missing coordinate. It then lands where it started and moves to where it is, so that no
/// stroke is cut short.
final class PositionEstimator: PositionRepair {
    /// The estimates by slot.
    private var estimates: [Int: PositionEstimate] = [:]
    private var hasHadContact = false

    var deadline: Instant { estimates.values.reduce(.never) { min($0, $1.deadline) } }

    /// `ABS_X` and `ABS_Y` mirror the first contact, so they fill in what its slot lacks.
    func complete(_ state: inout DeviceState) {
        guard !hasHadContact, let index = state.deviceSlots.first(where: { state.slots[$0].isLive }) else { return }
        hasHadContact = true
        guard !state.isPenNear else { return }
        let point = state.capabilities.inSlotUnits(state.pointer)
        if state.isPointerGiven.x && !state.slots[index].has(.slotX) { state.slots[index][.slotX] = point.x }
        if state.isPointerGiven.y && !state.slots[index].has(.slotY) { state.slots[index][.slotY] = point.y }
    }

    func add(_ slot: Slot, at index: Int, _ projection: Projection, time: Instant) -> DevicePoint? {
        let estimate = PositionEstimate(slot, projection, at: time)
        if projection.isFarOutside(estimate.start) { return estimate.start }
        estimates[index] = estimate
        return nil
    }

    /// A contact stops waiting once it has both coordinates, or any contact lifts: fingers that were down together must
    /// not come out one after the other.
    func update(_ state: DeviceState, _ tracker: borrowing ContactTracker, at time: Instant) {
        guard !estimates.isEmpty else { return }
        let values = ContactTracker.FrameValues(state, ignoringNew: false)
        var hasLift = false
        for slot in state.slots where slot.status.isTouching || slot.status == .awaitingPosition {
            if slot.ending != nil || !tracker.isPressing(slot, values) { hasLift = true }
        }
        for index in estimates.keys {
            let slot = state.slots[index]
            let isWaiting = slot.status == .awaitingPosition
            let isKept =
                isWaiting
                ? slot.ending != .replaced && !tracker.isPalm(slot) : slot.isEstimated && slot.status.isTouching
            if !isKept { estimates[index] = nil }
            if slot.ending == nil && tracker.isPressing(slot, values) { estimates[index]?.observe(slot) }
            if isWaiting && (hasLift || estimates[index]?.isComplete == true) { estimates[index]?.deadline = time }
        }
    }

    func land(_ state: inout DeviceState, _ tracker: inout ContactTracker, at time: Instant) {
        let values = ContactTracker.FrameValues(state, ignoringNew: false)
        for (index, estimate) in estimates.sorted(by: { $0.key < $1.key }) where estimate.deadline <= time {
            estimates[index]?.deadline = .never
            guard state.slots[index].status == .awaitingPosition else { continue }
            state.slots[index].isEstimated = !estimate.isComplete
            state.slots[index].status = tracker.land(&state.slots[index], at: index, estimate.start, values)
        }
    }

    func position(ofSlot index: Int) -> DevicePoint? { estimates[index]?.current }

    func removeAll() { estimates = [:] }
}
