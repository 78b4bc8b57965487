import TouchValues

/// Gives a slot to each touch that has none: that of a single-touch panel, a pen, and fingers that a pad only counts.
struct CountedFingers {
    /// Set after lost input. The release may have been lost, so a press is then a new touch even if the key seems down.
    var mayHaveMissedRelease = false

    private var total = 0
    private var filled = 0
    /// The slot that the counted fingers move with, or -1 for `ABS_X` and `ABS_Y`.
    private var leader = -1
    private var leaderPosition = DevicePoint(x: 0, y: 0)
    private var isLeaderGiven = (x: false, y: false)
    /// The counted fingers' distance from the leader. It absorbs the leader's jumps, so that they are no movement.
    private var offset = (x: 0, y: 0)
    private var didJump = false

    mutating func update(_ state: inout DeviceState) {
        let capabilities = state.capabilities
        if state.didPress && (state.didRelease || mayHaveMissedRelease) && capabilities.contactProtocol == .single {
            fill(0, in: &state)
        }
        if state.didPress || state.didRelease { mayHaveMissedRelease = false }
        if capabilities.hasPen && !capabilities.followsPointer { updatePen(&state) }
        guard capabilities.followsPointer || capabilities.countsFingers else { return }

        var (live, first) = (0, -1)
        for index in state.deviceSlots where state.slots[index].isLive {
            live += 1
            if first < 0 || index == leader { first = index }
        }
        let count = fingerCount(state, liveSlots: live)
        let countChanged = count != total
        if capabilities.followsPointer {
            lead(from: capabilities.hasPointer ? -1 : first, countChanged: countChanged, state)
            fill(count, in: &state)
        } else {
            // Keys and slots may change a frame apart, so only a count that rises brings a finger.
            let missing = live == 0 ? 0 : max(count - live, 0)
            guard missing > 0 || filled > 0 else { return total = count }
            lead(from: first, countChanged: false, state)
            let gotSlots = missing < filled && count >= total && live > 0
            fill(count > total ? missing : min(missing, filled), in: &state, cancelling: gotSlots)
        }
        total = count
        place(in: &state)
    }

    private func fingerCount(_ state: DeviceState, liveSlots: Int) -> Int {
        let counted = state.capabilities.countsFingers ? state.countedFingers : 0
        switch state.capabilities.contactProtocol {
        case .single: return state.isTouchKeyDown ? max(counted, 1) : 0
        case .semiMultitouch: return counted > 0 ? counted : liveSlots
        case .slots, .anonymous: return state.isTouchKeyDown || !state.capabilities.needsTouchKey ? counted : 0
        }
    }

    /// A pad that reports a box jumps to another corner when its finger count changes, and may need a frame to settle.
    private mutating func lead(from slot: Int, countChanged: Bool, _ state: DeviceState) {
        let position = slot < 0 ? state.capabilities.inSlotUnits(state.pointer) : state.slots[slot].position
        let step = (
            x: isLeaderGiven.x ? Int(position.x) - Int(leaderPosition.x) : 0,
            y: isLeaderGiven.y ? Int(position.y) - Int(leaderPosition.y) : 0
        )
        let axes = state.capabilities.slotAxes
        let isFar = Double(abs(step.x)) > axes.x.span / 20 || Double(abs(step.y)) > axes.y.span / 20
        let isJump = filled > 0 && (slot != leader || (isFar && (countChanged || didJump)))
        didJump = isJump && countChanged
        if filled == 0 { offset = (0, 0) }
        if isJump { offset = (offset.x &- step.x, offset.y &- step.y) }
        (leader, leaderPosition) = (slot, position)
        isLeaderGiven = slot < 0 ? state.isPointerGiven : (state.slots[slot].has(.slotX), state.slots[slot].has(.slotY))
    }

    private mutating func fill(_ count: Int, in state: inout DeviceState, cancelling: Bool = false) {
        filled = min(count, DeviceState.countedSlots.count)
        for index in DeviceState.countedSlots {
            state.slots[index].setID(index < filled ? 0 : -1)
            if cancelling && state.slots[index].ending != nil { state.slots[index].ending = .replaced }
        }
    }

    private func place(in state: inout DeviceState) {
        var model = leader < 0 ? Slot() : state.slots[leader]
        if leader < 0 {
            model[.toolType] = state.isPenNear ? Slot.penTool : 0
            model[.slotPressure] = state.slots[DeviceState.firstDeviceSlot][.slotPressure]
        }
        let position = DevicePoint(
            x: Int32(clamping: Int(leaderPosition.x) &+ offset.x), y: Int32(clamping: Int(leaderPosition.y) &+ offset.y)
        )
        model.setPosition(position, given: isLeaderGiven)
        for index in 0..<filled {
            state.slots[index].copyValues(from: model)
            state.slots[index].isLocated = index == 0 && state.capabilities.contactProtocol == .single
        }
    }

    /// On a node that fingers share, a pen in range has the single-touch axes and the touch key.
    private func updatePen(_ state: inout DeviceState) {
        let isDown = state.isPenNear && state.isTouchKeyDown
        // The key may be down for a finger from before the pen came, which is no press of the pen.
        guard state.slots[DeviceState.penSlot].isLive || (isDown && state.didPress && !isPointerMirroringASlot(state))
        else {
            return
        }
        state.slots[DeviceState.penSlot].setID(isDown ? 0 : -1)
        state.slots[DeviceState.penSlot].setPosition(
            state.capabilities.inSlotUnits(state.pointer), given: state.isPointerGiven)
        state.slots[DeviceState.penSlot][.toolType] = Slot.penTool
        state.slots[DeviceState.penSlot][.slotPressure] = state.pointerPressure
    }

    /// Some drivers give the pen a slot too, or go on mirroring a finger on the single-touch axes.
    private func isPointerMirroringASlot(_ state: DeviceState) -> Bool {
        let pointer = state.capabilities.inSlotUnits(state.pointer)
        return state.slots[state.deviceSlots].contains { $0.isLive && ($0.isPen || $0.position == pointer) }
    }
}
