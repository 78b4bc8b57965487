import TouchValues

/// The events for a twin, each with its time, until the daemon writes them.
package final class TwinOutput {
    package var events: [InputEvent] = []

    package init() {}
}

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
    var output: TwinOutput?

    private let device: DeviceDescription
    private let projection: Projection
    private let capabilities: Capabilities
    private let isCopy: Bool
    private let contactAxes: [Axis]
    private let slotCount: Int
    /// Oldest first.
    private var contacts: [TwinContact] = []
    private var endedSlots: [Int] = []
    private var forwarded: [InputEvent] = []
    private var lastTrackingID: Int32 = 0
    private var wasShowing = false
    private var time = Instant.zero

    init(_ model: TwinModel) {
        (device, projection, isCopy) = (model.device, model.projection, model.corrected == nil)
        capabilities = Capabilities(device)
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

    /// Writes a frame, unless there is nothing to say. `live` is the device's state, if the twin has caught up with it.
    func endFrame(at time: Instant, live: DeviceState?) {
        let state = isCopy ? live : nil
        let isHovering = state.map { $0.isPenNear && !$0.isTouchKeyDown } ?? false
        if !contacts.isEmpty || wasShowing || isHovering || forwarded.contains(where: { $0.type != .miscellaneous }) {
            self.time = time
            writeContacts(state)
            writeSummary(state, isHovering: isHovering)
            for event in forwarded { write(event) }
            write(InputEvent(.report))
        }
        forwarded.removeAll(keepingCapacity: true)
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
            endFrame(at: time, live: nil)
            // A touchpad's other fingers must not wait, and its pointer must not follow.
            if !capabilities.isTouchpad { time = time + Thresholds.withdrawalStep }
        }
        move { projection.point(Thresholds.withdrawalDistance, inwardOf: $0) }
        move { $0 }
        let palms = shown.filter { state.slots[Int(contacts[$0].touch.source.slot)][.toolType] == Slot.palmTool }
        for index in palms { contacts[index].touch.values[.toolType] = Slot.palmTool }
        if isCopy && !palms.isEmpty { endFrame(at: time, live: nil) }
        remove(where: isCancelled)
        endFrame(at: time, live: nil)
    }

    private func remove(where isGone: (Int) -> Bool) {
        for contact in contacts where isGone(contact.id) { if let slot = contact.slot { endedSlots.append(slot) } }
        contacts.removeAll { isGone($0.id) }
    }

    private func write(_ event: InputEvent) {
        output?.events.append(InputEvent(time: time, type: event.type, code: event.code, value: event.value))
    }

    private func write(slot: Int, trackingID: Int32, _ values: Slot?) {
        if device.has(.slot) { write(InputEvent(.slot, Int32(slot))) }
        if device.has(.trackingID) { write(InputEvent(.trackingID, trackingID)) }
        if let values { for axis in contactAxes { write(InputEvent(axis, values[axis])) } }
        if !device.has(.slot) { write(InputEvent(.contactReport)) }
    }

    private func writeContacts(_ state: DeviceState?) {
        switch capabilities.contactProtocol {
        case .single:
            break
        case .semiMultitouch:
            // The slots are the corners of a box, which is known only live.
            for slot in 0..<min(slotCount, 2) {
                let index = DeviceState.firstDeviceSlot + slot
                let corner = state.flatMap { index < $0.slots.count && $0.slots[index].isLive ? $0.slots[index] : nil }
                let contact = slot < contacts.count && (state == nil || corner != nil) ? contacts[slot] : nil
                write(
                    slot: slot, trackingID: contact == nil ? -1 : Int32(slot), contact.map { corner ?? $0.touch.values }
                )
            }
        case .slots, .anonymous:
            if device.has(.slot) { for slot in endedSlots { write(slot: slot, trackingID: -1, nil) } }
            for contact in contacts {
                if let slot = contact.slot { write(slot: slot, trackingID: contact.trackingID, contact.touch.values) }
            }
            if !device.has(.slot) && contacts.isEmpty { write(InputEvent(.contactReport)) }
        }
        endedSlots.removeAll(keepingCapacity: true)
    }

    /// The keys and single-touch axes, which the kernel does not work out for a uinput device.
    private func writeSummary(_ state: DeviceState?, isHovering: Bool) {
        let whole = state.flatMap { hasEveryTouch(of: $0) ? $0 : nil }
        if let key = capabilities.touchKey {
            write(InputEvent(key, isDown: whole?.isTouchKeyDown ?? !contacts.isEmpty))
        }
        for (bit, key) in Key.fingerCounts.enumerated() where device.has(key) {
            write(InputEvent(key, isDown: whole.map { $0.countKeys & (1 << bit) != 0 } ?? (contacts.count == bit + 1)))
        }
        let oldest = contacts.first?.touch
        let position =
            (isHovering ? state : whole)?.pointer ?? oldest.map { capabilities.inPointerUnits($0.values.position) }
        if let position, capabilities.hasPointer {
            write(InputEvent(.x, position.x))
            write(InputEvent(.y, position.y))
        }
        if device.has(.pressure) {
            let own = oldest.map { capabilities.hasSlotPressure ? $0.values[.slotPressure] : $0.pressure }
            write(InputEvent(.pressure, whole?.pointerPressure ?? own ?? 0))
        }
    }

    private func hasEveryTouch(of state: DeviceState) -> Bool {
        let touches = capabilities.followsPointer ? state.slots[DeviceState.countedSlots] : state.slots[...]
        return !contacts.isEmpty && contacts.count == touches.count { $0.isLive }
            && contacts.allSatisfy { state.holds($0.touch.source) }
    }
}
