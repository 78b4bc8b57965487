import TouchValues

/// Writes the events that a device would have sent if only the contacts that are passed on had touched it.
///
/// It repeats unchanged values freely, since the kernel drops those.
final class TwinEncoder {
    /// Where the frames go, or nil while there is no twin.
    var output: TwinOutput?

    let model: TwinModel
    /// Oldest first.
    var contacts: [TwinContact] = []
    /// The contacts as an ending would leave them. It is kept so that `writeEnding` does not allocate.
    var leapt: [TwinContact] = []

    private let capabilities: Capabilities
    private let isCopy: Bool
    private let contactAxes: [Axis]
    private let has: (slots: Bool, trackingIDs: Bool, pressure: Bool)
    /// The keys that count fingers, each with its bit in `DeviceState.countKeys`.
    private let countKeys: [(offset: Int, element: Key)]
    private let slotCount: Int
    private let keys: [Key]
    private var endedSlots: [Int] = []
    private var forwarded: [InputEvent] = []
    private var lastTrackingID: Int32 = 0
    private var wasShowing = false

    init(_ model: TwinModel) {
        let device = model.device
        self.model = model
        isCopy = model.isCopy
        capabilities = Capabilities(device)
        keys = (device.codes[.key] ?? []).sorted().map(Key.init)
        has = (device.has(.slot), device.has(.trackingID), device.has(.pressure))
        countKeys = Key.fingerCounts.enumerated().filter { device.has($0.element) }
        contactAxes = device.axes.keys.filter { $0.isPerContact && $0 != .trackingID }.sorted { $0.code < $1.code }
        slotCount =
            device.axes[.slot].map { Int(min(max($0.max, 0), DeviceDescription.lastVirtualSlot)) + 1 }
            ?? ContactSet.capacity
    }

    /// Whether a contact has gone further than a finger that is meant to be still.
    var hasTravelled: Bool { contacts.contains(where: model.hasTravelled) }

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
            contacts.append(TwinContact(id: step.contact, touch, slot: slot, trackingID: lastTrackingID))
        case .move(let touch):
            if let index = contacts.firstIndex(where: { $0.id == step.contact }) { move(index, to: touch) }
        case .lift: remove { $0 == step.contact }
        case .forward(let event): forwarded.append(event)
        case .report: break
        }
    }

    /// Writes a frame, unless there is nothing to say. `isLive` is whether the twin has caught up with `state`.
    func endFrame(at time: Instant, _ state: DeviceState, isLive: Bool) {
        let isHovering = isCopy && isLive && state.isPenHovering
        let hasNews =
            !contacts.isEmpty || wasShowing || isHovering || forwarded.contains { $0.type != .miscellaneous }
        if hasNews, let output {
            output.beginFrame(at: time)
            write(contacts, state, isLive: isLive, to: output)
            for event in forwarded { output.append(event) }
            output.append(InputEvent(.report))
        }
        if !endedSlots.isEmpty { endedSlots.removeAll(keepingCapacity: true) }
        if !forwarded.isEmpty { forwarded.removeAll(keepingCapacity: true) }
        wasShowing = !contacts.isEmpty
    }

    /// The body of a frame that shows these contacts.
    func write(_ contacts: [TwinContact], _ state: DeviceState, isLive: Bool, to output: TwinOutput) {
        let copiesState = isCopy && isLive && contacts.allSatisfy { $0.offset == .zero }
        writeContacts(contacts, state, copiesState: copiesState, to: output)
        writeSummary(
            of: contacts, state, isWhole: copiesState && hasEveryTouch(of: state),
            isHovering: copiesState && state.isPenHovering, to: output)
    }

    /// The body of a frame that releases every slot and key, whatever is down.
    func writeRelease(to output: TwinOutput) {
        if has.slots {
            for slot in 0..<slotCount { write(slot: slot, trackingID: -1, nil, to: output) }
        } else if capabilities.contactProtocol == .anonymous {
            output.append(InputEvent(.contactReport))
        }
        if has.pressure { output.append(InputEvent(.pressure, 0)) }
        for key in keys { output.append(InputEvent(key, isDown: false)) }
    }

    /// Where pinches are off, all contacts share each step, so that the distances between them stay.
    private func move(_ index: Int, to touch: TwinTouch) {
        let step = contacts[index].move(to: touch)
        guard !model.allowsPinch && contacts.count > 1 else { return }
        contacts[index].offset = contacts[index].offset - step
        let share = step * (1 / Double(contacts.count))
        for other in contacts.indices { contacts[other].offset = contacts[other].offset + share }
    }

    func remove(where isGone: (Int) -> Bool) {
        for contact in contacts where isGone(contact.id) { if let slot = contact.slot { endedSlots.append(slot) } }
        contacts.removeAll { isGone($0.id) }
    }

    private func write(slot: Int, trackingID: Int32, _ values: Slot?, to output: TwinOutput) {
        if has.slots { output.append(InputEvent(.slot, Int32(slot))) }
        if has.trackingIDs { output.append(InputEvent(.trackingID, trackingID)) }
        if let values { for axis in contactAxes { output.append(InputEvent(axis, values[axis])) } }
        if !has.slots { output.append(InputEvent(.contactReport)) }
    }

    private func writeContacts(
        _ contacts: [TwinContact], _ state: DeviceState, copiesState: Bool, to output: TwinOutput
    ) {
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
                    contact.map { corner ?? $0.values }, to: output)
            }
        case .slots, .anonymous:
            if has.slots { for slot in endedSlots { write(slot: slot, trackingID: -1, nil, to: output) } }
            for contact in contacts {
                if let slot = contact.slot {
                    write(slot: slot, trackingID: contact.trackingID, contact.values, to: output)
                }
            }
            if !has.slots && contacts.isEmpty { output.append(InputEvent(.contactReport)) }
        }
    }

    /// The keys and single-touch axes, which the kernel does not work out for a uinput device.
    /// They are the device's own if the twin `isWhole`, which is when it has every touch.
    private func writeSummary(
        of contacts: [TwinContact], _ state: DeviceState, isWhole: Bool, isHovering: Bool, to output: TwinOutput
    ) {
        if let key = capabilities.touchKey {
            output.append(InputEvent(key, isDown: isWhole ? state.isTouchKeyDown : !contacts.isEmpty))
        }
        for (bit, key) in countKeys {
            output.append(
                InputEvent(key, isDown: isWhole ? state.countKeys & (1 << bit) != 0 : contacts.count == bit + 1))
        }
        let position =
            isHovering || isWhole
            ? state.pointer : contacts.first.map { capabilities.inPointerUnits($0.position) }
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

extension DeviceState {
    fileprivate var isPenHovering: Bool { isPenNear && !isTouchKeyDown }
}
