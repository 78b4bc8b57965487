import InputEvents
import TouchGeometry

/// Judges the slots at the end of each frame: which contacts landed, moved, lifted or were cancelled.
struct ContactTracker: ~Copyable {
    private(set) var frame = ContactFrame()
    /// How many touches were ignored for being far outside the axes.
    private(set) var ghosts = 0

    private let projection: Projection
    private let minPressure: Int32
    private let palmSize: Int32
    private var numbers = NumberPool()

    init(projection: Projection, filters: FilterSettings, capabilities: Capabilities) {
        self.projection = projection
        minPressure = (capabilities.pressure == nil ? nil : filters.minPressure) ?? .min
        palmSize = filters.palmSize ?? .max
    }

    /// With `ignoringNew`, touches that appear are not contacts, since nobody saw them land.
    mutating func judge(_ state: inout DeviceState, at time: Instant, ignoringNew: Bool) {
        begin(at: time)
        for index in state.deviceSlots { judge(slot: index, &state, ignoringNew: ignoringNew) }
        guard state.capabilities.hasUnslottedTouches else { return }
        for index in 0..<DeviceState.firstDeviceSlot { judge(slot: index, &state, ignoringNew: ignoringNew) }
    }

    mutating func cancelAll(_ state: inout DeviceState, because reason: CancelReason, at time: Instant) {
        begin(at: time)
        for index in state.slots.indices {
            guard case .touching(let number) = state.slots[index].status else { continue }
            frame.cancel(number, because: reason)
            state.slots[index].status = .ignored
        }
    }

    private mutating func begin(at time: Instant) {
        // A frame later, so that no number both goes and comes in one frame.
        numbers.giveBack(frame.lifted.union(frame.cancelled))
        frame.begin(at: time)
    }

    @inline(__always) private mutating func judge(slot index: Int, _ state: inout DeviceState, ignoringNew: Bool) {
        guard state.slots[index].isLive || state.slots[index].ending != nil else { return }
        var slot = state.slots[index]
        if let ending = slot.ending {
            if case .touching(let number) = slot.status { end(number, in: slot, as: ending) }
            (slot.status, slot.ending) = (.idle, nil)
            state.slots[index].ending = nil
        }
        let isFinger = index < DeviceState.firstDeviceSlot || !state.capabilities.followsPointer
        if slot.isLive && isFinger { slot.status = status(of: slot, at: index, state, ignoringNew: ignoringNew) }
        state.slots[index].status = slot.status
    }

    private mutating func end(_ number: Int, in slot: Slot, as ending: Slot.Ending) {
        if ending == .replaced {
            frame.cancel(number, because: .replaced)
        } else if !slot.isLive && isPalm(slot) {
            frame.cancel(number, because: .palm)
        } else {
            frame.lifted.insert(number)
        }
    }

    private func isPalm(_ slot: Slot) -> Bool {
        slot[.toolType] == Slot.palmTool || (slot[.touchMajor] >= palmSize && palmSize != .max)
    }

    @inline(__always) private mutating func status(
        of slot: Slot, at index: Int, _ state: DeviceState, ignoringNew: Bool
    ) -> Slot.Status {
        let capabilities = state.capabilities
        let pressure = capabilities.hasSlotPressure ? slot[.slotPressure] : state.pointerPressure
        let isHovering =
            (capabilities.hasDistance && slot[.slotDistance] > 0)
            || (capabilities.needsTouchKey && !state.isTouchKeyDown)
        let isPressing = !isHovering && pressure >= minPressure

        func contact() -> Contact {
            var contact = Contact(
                position: projection.point(slot.position),
                pressure: capabilities.pressure.map {
                    min(max((Double(pressure) - Double($0.min)) / max($0.span - 1, 1), 0), 1)
                },
                tool: slot[.toolType] == Slot.penTool ? .pen : .finger, isLocated: slot.isLocated)
            contact.source = Contact.Source(slot: UInt16(truncatingIfNeeded: index), serial: slot.serial)
            return contact
        }

        switch slot.status {
        case .touching(let number):
            if isPalm(slot) {
                frame.cancel(number, because: .palm)
                return .palm
            }
            guard isPressing else {
                frame.lifted.insert(number)
                return .idle
            }
            let now = contact()
            if now != frame.contacts[number] {
                frame.contacts[number] = now
                frame.moved.insert(number)
            }
            return slot.status
        case .idle, .ghost:
            if isPalm(slot) { return .palm }
            guard isPressing else { return .idle }
            if ignoringNew { return .ignored }
            if projection.isFarOutside(slot.position) {
                if slot.status == .idle { ghosts += 1 }
                return .ghost
            }
            guard let number = numbers.take() else { return .ignored }
            frame.contacts[number] = contact()
            frame.landed.append(number)
            return .touching(number: number)
        case .ignored:
            // Suspending releases the key and keeps the slot, so a key that is merely found up is no lift.
            let isKeyInDoubt = capabilities.needsTouchKey && !state.isTouchKeyDown && (ignoringNew || !state.didRelease)
            return isPressing || isKeyInDoubt ? .ignored : .idle
        case .palm:
            return .palm
        }
    }
}
