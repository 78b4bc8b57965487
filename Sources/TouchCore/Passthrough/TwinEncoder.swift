import TouchValues

/// Writes the events that a device would have sent if only the contacts that are passed on had touched it.
///
/// It repeats unchanged values freely, since the kernel drops those.
package final class TwinEncoder {
    private struct Lane {
        var number: Int
        var source: Contact.Source
        var values: Slot
        /// Nil for a finger that is only counted.
        var twinSlot: Int?
        var id: Int32
        var isOnDevice = true
    }

    /// Beyond what any toolkit lets a tap move.
    private static var withdrawalDistance: Length { .millimetres(10) }

    /// The twin's events since the caller last emptied this.
    package var output: [InputEvent] = []

    private let device: DeviceDescription
    private let contactAxes: [Axis]
    private let slotCount: Int
    /// Oldest first.
    private var lanes: [Lane] = []
    private var endedSlots: [Int] = []
    private var forwarded: [InputEvent] = []
    private var lastID: Int32 = 0
    private var isStale = false
    private var wasShowing = false

    package init(_ device: DeviceDescription) {
        self.device = device
        contactAxes = device.axes.keys.filter { $0.isPerContact && $0 != .trackingID }.sorted { $0.code < $1.code }
        slotCount =
            device.axes[.slot].map { Int(min(max($0.max, 0), DeviceDescription.lastVirtualSlot)) + 1 }
            ?? ContactSet.capacity
    }

    /// Takes every raw event. Buttons, and whatever else does not describe a contact, go on as they are.
    package func note(_ events: ArraySlice<InputEvent>, _ normalizer: Normalizer) {
        for index in events.indices { note(events[index], normalizer) }
    }

    private func note(_ event: InputEvent, _ normalizer: Normalizer) {
        isStale = true
        let (axis, key) = (Axis(event.code), Key(event.code))
        switch event.type {
        case .sync: return
        case .absolute where axis.isPerContact || axis == .slot || axis == .x || axis == .y || axis == .pressure: return
        case .key where key == normalizer.state.capabilities.touchKey || Key.fingerCounts.contains(key): return
        default: if forwarded.count < 1024 { forwarded.append(event) }
        }
    }

    /// Takes each frame of contacts, with the landings in it that are to be passed on.
    package func note(_ frame: borrowing ContactFrame, passing: ContactSet, _ normalizer: Normalizer) {
        if !frame.cancelled.isEmpty { withdraw(frame.cancelled, normalizer) }
        for index in lanes.indices.reversed() {
            let number = lanes[index].number
            if frame.moved.contains(number) { lanes[index].source = frame.contacts[number].source }
            if frame.lifted.union(frame.cancelled).contains(number) { end(lane: index) }
        }
        refresh(from: normalizer.state)
        for number in frame.landed where passing.contains(number) {
            begin(number, from: frame.contacts[number].source, normalizer.state)
        }
        isStale = isStale || frame.changesCount
        endFrame(normalizer)
    }

    /// Writes a frame, unless there is nothing new to say.
    package func endFrame(_ normalizer: Normalizer) {
        guard isStale else { return }
        let state = normalizer.state
        refresh(from: state)
        let isHovering = state.isPenNear && !state.isTouchKeyDown
        if !lanes.isEmpty || wasShowing || isHovering || forwarded.contains(where: { $0.type != .miscellaneous }) {
            writeContacts(state)
            writeSummary(state, isHovering: isHovering)
            output += forwarded
            output.append(InputEvent(.report))
        }
        forwarded.removeAll(keepingCapacity: true)
        (isStale, wasShowing) = (false, !lanes.isEmpty)
    }

    /// Moves cancelled contacts away and back before they lift, so that the desktop sees a drag and does not click.
    ///
    /// evdev has no way to cancel a touch but to call it a palm, which most compositors ignore and Xorg takes for a lift.
    /// So only a contact that the device itself calls a palm ends as one.
    private func withdraw(_ numbers: ContactSet, _ normalizer: Normalizer) {
        let state = normalizer.state
        // A finger that is only counted has no position on the twin, unless it is the oldest.
        let shown = lanes.indices.filter {
            numbers.contains(lanes[$0].number) && (lanes[$0].twinSlot != nil || $0 == 0)
        }
        guard !shown.isEmpty else { return }
        func writeFrame() {
            writeContacts(state)
            writeSummary(state, isHovering: false)
            output.append(InputEvent(.report))
        }
        let places = shown.map { lanes[$0].values.position }
        for (index, place) in zip(shown, places) {
            lanes[index].isOnDevice = false
            lanes[index].values.position = normalizer.projection.point(Self.withdrawalDistance, inwardOf: place)
        }
        writeFrame()
        for (index, place) in zip(shown, places) { lanes[index].values.position = place }
        writeFrame()
        let palms = shown.filter { state.slots[Int(lanes[$0].source.slot)][.toolType] == Slot.palmTool }
        for index in palms { lanes[index].values[.toolType] = Slot.palmTool }
        if !palms.isEmpty { writeFrame() }
    }

    private func begin(_ number: Int, from source: Contact.Source, _ state: DeviceState) {
        let own = Int(source.slot) - DeviceState.firstDeviceSlot
        func isFree(_ slot: Int) -> Bool { slot < slotCount && !lanes.contains { $0.twinSlot == slot } }
        let twinSlot = own < 0 ? nil : isFree(own) ? own : (0..<slotCount).first(where: isFree)
        lastID = (lastID + 1) & 0xffff
        lanes.append(
            Lane(number: number, source: source, values: state.slots[Int(source.slot)], twinSlot: twinSlot, id: lastID))
    }

    private func end(lane index: Int) {
        if let slot = lanes.remove(at: index).twinSlot { endedSlots.append(slot) }
    }

    private func refresh(from state: DeviceState) {
        for index in lanes.indices {
            let slot = state.slots[Int(lanes[index].source.slot)]
            lanes[index].isOnDevice = slot.isLive && slot.serial == lanes[index].source.serial
            if lanes[index].isOnDevice { lanes[index].values = slot }
        }
    }

    private func writeContacts(_ state: DeviceState) {
        func write(_ slot: Int, id: Int32, _ values: Slot?) {
            if device.has(.slot) { output.append(InputEvent(.slot, Int32(slot))) }
            if device.has(.trackingID) { output.append(InputEvent(.trackingID, id)) }
            if let values { for axis in contactAxes { output.append(InputEvent(axis, values[axis])) } }
            if !device.has(.slot) { output.append(InputEvent(.contactReport)) }
        }
        switch state.capabilities.contactProtocol {
        case .single:
            break
        case .semiMultitouch:
            for index in state.deviceSlots.prefix(slotCount) {
                let (slot, position) = (state.slots[index], index - DeviceState.firstDeviceSlot)
                let isShown = slot.isLive && position < lanes.count
                write(position, id: isShown ? slot.id : -1, isShown ? slot : nil)
            }
        case .slots, .anonymous:
            if device.has(.slot) { for slot in endedSlots { write(slot, id: -1, nil) } }
            for lane in lanes { if let slot = lane.twinSlot { write(slot, id: lane.id, lane.values) } }
            if !device.has(.slot) && lanes.isEmpty { output.append(InputEvent(.contactReport)) }
        }
        endedSlots.removeAll(keepingCapacity: true)
    }

    /// The keys and single-touch axes, which the kernel does not work out for a uinput device.
    private func writeSummary(_ state: DeviceState, isHovering: Bool) {
        let capabilities = state.capabilities
        let touches = capabilities.followsPointer ? state.slots[DeviceState.countedSlots] : state.slots[...]
        let isWhole = !lanes.isEmpty && lanes.count == touches.count { $0.isLive } && lanes.allSatisfy(\.isOnDevice)

        if let key = capabilities.touchKey {
            output.append(InputEvent(key, isDown: isWhole ? state.isTouchKeyDown : !lanes.isEmpty))
        }
        for (bit, key) in Key.fingerCounts.enumerated() where device.has(key) {
            output.append(InputEvent(key, isDown: isWhole ? state.countKeys & (1 << bit) != 0 : lanes.count == bit + 1))
        }
        let oldest = lanes.first?.values
        let position = isWhole || isHovering ? state.pointer : oldest.map { capabilities.inPointerUnits($0.position) }
        if let position, capabilities.hasPointer {
            output.append(InputEvent(.x, position.x))
            output.append(InputEvent(.y, position.y))
        }
        if device.has(.pressure) {
            let own = capabilities.hasSlotPressure && !isWhole ? oldest?[.slotPressure] : nil
            output.append(InputEvent(.pressure, lanes.isEmpty ? 0 : own ?? state.pointerPressure))
        }
    }
}
