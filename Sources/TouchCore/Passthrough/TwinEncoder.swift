import TouchValues

/// Writes the events that a device would have sent if only the contacts that are passed on had touched it.
///
/// It repeats unchanged values freely, since the kernel drops those.
final class TwinEncoder {
    private struct TwinContact {
        var id: Int
        var touch: TwinTouch
        /// Nil for a finger that is only counted.
        var slot: Int?
        var trackingID: Int32
    }

    /// Nil while there is no twin.
    @exclusivity(unchecked) var output: TwinOutput?

    private let projection: Projection
    private let capabilities: Capabilities
    private let isCopy: Bool
    private let contactAxes: [Axis]
    private let has: (slots: Bool, trackingIDs: Bool, pressure: Bool)
    /// The keys that count fingers, each with its bit in `DeviceState.countKeys`.
    private let countKeys: [(offset: Int, element: Key)]
    private let slotCount: Int
    /// Oldest first.
    @exclusivity(unchecked) private var contacts: [TwinContact] = []
    @exclusivity(unchecked) private var endedSlots: [Int] = []
    @exclusivity(unchecked) private var forwarded: [InputEvent] = []
    private var lastTrackingID: Int32 = 0
    @exclusivity(unchecked) private var wasShowing = false

    init(_ model: TwinModel) {
        let device = model.device
        (projection, isCopy, capabilities) = (model.projection, model.isCopy, Capabilities(device))
        has = (device.has(.slot), device.has(.trackingID), device.has(.pressure))
        countKeys = Key.fingerCounts.enumerated().filter { device.has($0.element) }
        contactAxes = device.axes.keys.filter { $0.isPerContact && $0 != .trackingID }.sorted { $0.code < $1.code }
        slotCount =
            device.axes[.slot].map { Int(min(max($0.max, 0), DeviceDescription.lastVirtualSlot)) + 1 }
            ?? ContactSet.capacity
    }

    /// True for buttons, and whatever else does not describe a contact. A copy gets those as they are.
    func forwards(_ event: InputEvent) -> Bool {
        let (axis, key) = (Axis(event.code), Key(event.code))
        return switch event.type {
        case .sync: false
        case .absolute: isCopy && !(axis.isPerContact || axis == .slot || axis == .x || axis == .y || axis == .pressure)
        case .key: isCopy && key != capabilities.touchKey && !Key.fingerCounts.contains(key)
        default: isCopy
        }
    }

    func take(_ step: TwinStep) {
        switch step.change {
        case .land(let touch):
            let own = isCopy ? Int(touch.source.slot) - DeviceState.firstDeviceSlot : 0
            func isFree(_ slot: Int) -> Bool { slot < slotCount && !contacts.contains { $0.slot == slot } }
            let slot = own < 0 ? nil : isFree(own) ? own : (0..<slotCount).first(where: isFree)
            lastTrackingID = (lastTrackingID + 1) & 0xffff
            contacts.append(TwinContact(id: step.contact, touch: touch, slot: slot, trackingID: lastTrackingID))
        case .move(let touch):
            if let index = contacts.firstIndex(where: { $0.id == step.contact }) { contacts[index].touch = touch }
        case .lift: remove { $0 == step.contact }
        case .forward(let event): forwarded.append(event)
        case .report: break
        }
    }

    /// Writes a frame, unless there is nothing to say. `isLive` is whether the twin has caught up with `state`.
    func endFrame(at time: Instant, _ state: DeviceState, isLive: Bool) {
        let copiesState = isCopy && isLive
        let isHovering = copiesState && state.isPenNear && !state.isTouchKeyDown
        let hasNews =
            !contacts.isEmpty || wasShowing || isHovering || forwarded.contains { $0.type != .miscellaneous }
        if hasNews, let output {
            output.beginFrame(at: time)
            writeContacts(state, copiesState: copiesState, to: output)
            writeSummary(state, isWhole: copiesState && hasEveryTouch(of: state), isHovering: isHovering, to: output)
            for event in forwarded { output.append(event) }
            output.append(InputEvent(.report))
        }
        if !endedSlots.isEmpty { endedSlots.removeAll(keepingCapacity: true) }
        if !forwarded.isEmpty { forwarded.removeAll(keepingCapacity: true) }
        wasShowing = !contacts.isEmpty
    }

    /// Moves cancelled contacts away and back before they lift, so that the desktop sees a drag and does not click.
    ///
    /// evdev has no way to cancel a touch but to call it a palm, which most compositors ignore and Xorg takes for a lift.
    /// So only a contact that the device itself calls a palm ends as one.
    func withdraw(at time: Instant, _ state: DeviceState, where isCancelled: (Int) -> Bool) {
        guard contacts.contains(where: { isCancelled($0.id) }) else { return }
        // A finger that is only counted has no position on the twin, unless it is the oldest.
        let shown = contacts.indices.filter { isCancelled(contacts[$0].id) && (contacts[$0].slot != nil || $0 == 0) }
        let places = shown.map { contacts[$0].touch.values.position }
        var time = time
        func move(to target: (DevicePoint) -> DevicePoint) {
            guard !shown.isEmpty else { return }
            for (index, place) in zip(shown, places) { contacts[index].touch.values.position = target(place) }
            endFrame(at: time, state, isLive: false)
            // A touchpad's other fingers must not wait, and its pointer must not follow.
            if !capabilities.isTouchpad { time = time + Thresholds.withdrawalStep }
        }
        move { projection.point(Thresholds.withdrawalDistance, inwardOf: $0) }
        move { $0 }
        let palms = shown.filter { state.slots[Int(contacts[$0].touch.source.slot)][.toolType] == Slot.palmTool }
        for index in palms { contacts[index].touch.values[.toolType] = Slot.palmTool }
        if isCopy && !palms.isEmpty { endFrame(at: time, state, isLive: false) }
        remove(where: isCancelled)
        endFrame(at: time, state, isLive: false)
    }

    private func remove(where isGone: (Int) -> Bool) {
        for contact in contacts where isGone(contact.id) { if let slot = contact.slot { endedSlots.append(slot) } }
        contacts.removeAll { isGone($0.id) }
    }

    private func write(slot: Int, trackingID: Int32, _ values: Slot?, to output: TwinOutput) {
        if has.slots { output.append(InputEvent(.slot, Int32(slot))) }
        if has.trackingIDs { output.append(InputEvent(.trackingID, trackingID)) }
        if let values { for axis in contactAxes { output.append(InputEvent(axis, values[axis])) } }
        if !has.slots { output.append(InputEvent(.contactReport)) }
    }

    private func writeContacts(_ state: DeviceState, copiesState: Bool, to output: TwinOutput) {
        switch capabilities.contactProtocol {
        case .single:
            break
        case .semiMultitouch:
            // The slots are the corners of a box, which is known only live.
            for slot in 0..<min(slotCount, 2) {
                let index = DeviceState.firstDeviceSlot + slot
                let hasCorner = copiesState && index < state.slots.count && state.slots[index].isLive
                let corner = hasCorner ? state.slots[index] : nil
                let contact = slot < contacts.count && (!copiesState || hasCorner) ? contacts[slot] : nil
                write(
                    slot: slot, trackingID: contact == nil ? -1 : Int32(slot),
                    contact.map { corner ?? $0.touch.values }, to: output)
            }
        case .slots, .anonymous:
            if has.slots { for slot in endedSlots { write(slot: slot, trackingID: -1, nil, to: output) } }
            for contact in contacts {
                if let slot = contact.slot {
                    write(slot: slot, trackingID: contact.trackingID, contact.touch.values, to: output)
                }
            }
            if !has.slots && contacts.isEmpty { output.append(InputEvent(.contactReport)) }
        }
    }

    /// The keys and single-touch axes, which the kernel does not work out for a uinput device.
    /// They are the device's own if the twin `isWhole`, which is when it has every touch.
    private func writeSummary(_ state: DeviceState, isWhole: Bool, isHovering: Bool, to output: TwinOutput) {
        if let key = capabilities.touchKey {
            output.append(InputEvent(key, isDown: isWhole ? state.isTouchKeyDown : !contacts.isEmpty))
        }
        for (bit, key) in countKeys {
            output.append(
                InputEvent(key, isDown: isWhole ? state.countKeys & (1 << bit) != 0 : contacts.count == bit + 1))
        }
        let position =
            isHovering || isWhole
            ? state.pointer : contacts.first.map { capabilities.inPointerUnits($0.touch.values.position) }
        if let position, capabilities.hasPointer {
            output.append(InputEvent(.x, position.x))
            output.append(InputEvent(.y, position.y))
        }
        if has.pressure {
            let own = (contacts.first?.touch).map {
                capabilities.hasSlotPressure ? $0.values[.slotPressure] : $0.pressure
            }
            output.append(InputEvent(.pressure, isWhole ? state.pointerPressure : own ?? 0))
        }
    }

    private func hasEveryTouch(of state: DeviceState) -> Bool {
        let touches = capabilities.followsPointer ? state.slots[DeviceState.countedSlots] : state.slots[...]
        return !contacts.isEmpty && contacts.count == touches.count { $0.isLive }
            && contacts.allSatisfy { state.holds($0.touch.source) }
    }
}
