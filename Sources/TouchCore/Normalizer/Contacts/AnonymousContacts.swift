import TouchValues

/// Protocol A, in which each frame lists every contact in any order. This puts them into slots.
final class AnonymousContacts {
    private struct Entry {
        var values = Slot()
        var key: Int32 = -1
    }

    /// A contact that is listed this soon after lost input was already down, since protocol A repeats its list constantly.
    private static var doubtTime: Interval { .milliseconds(100) }

    /// The longest step, as a share of the diagonal, that is still the same finger: in one frame, and across lost input.
    private static var usualJumpLimit: Double { 1 / 3 }
    private static var jumpLimitAfterSilence: Double { 0.05 }

    var onOmission: OmissionHandler?

    /// Why entries of this list, and of the last, were left out. A cause that lasts is given once.
    private var omissions: (now: Set<Omission>, before: Set<Omission>) = ([], [])
    private let matcher = Matcher()
    private var entry = Entry()
    private var listed: [Entry] = []
    private var isListComplete = false
    private var trustsIDs: Bool
    /// Some panels report a size of 0 throughout a touch, so a 0 counts only on an axis that has been above it.
    private var hasSentSize = false
    private var hasSentPressure = false
    /// Which contact each slot holds, by the device's id or the matcher's.
    private var keys = [Int32](repeating: -1, count: Matcher.capacity * 2)
    private var interruptedAt: Instant?

    init(_ device: DeviceDescription) {
        trustsIDs = device.has(.trackingID)
        listed.reserveCapacity(Matcher.capacity)
    }

    func set(_ axis: Axis, to value: Int32) {
        entry.values[axis] = value
        if value > 0 && axis == .touchMajor { hasSentSize = true }
        if value > 0 && axis == .slotPressure { hasSentPressure = true }
    }

    func endContact() {
        if entry.values.hasPosition && listed.count < Matcher.capacity {
            entry.key = entry.values.has(.trackingID) ? entry.values[.trackingID] : -1
            listed.append(entry)
        } else if entry.values.has(.slotX) || entry.values.has(.slotY) {
            note(entry.values.hasPosition ? .tooMany : .noPosition)
        }
        entry = Entry()
        isListComplete = true
    }

    /// Drops a frame that lost some of its events. The next whole list may hold contacts whose landing was lost.
    func discardFrame(at time: Instant) {
        interruptedAt = time
        clear()
    }

    func removeAll(from state: inout DeviceState) {
        clear()
        place(in: &state, jumpLimit: .infinity)
    }

    /// Returns true if the contacts that are new in this frame may have been down for some time.
    func endFrame(at time: Instant, _ state: inout DeviceState) -> Bool {
        defer { clear() }
        if !entry.values.isBlank { endContact() }
        guard isListComplete || state.didRelease else { return false }
        let count = listed.count
        listed.removeAll { isHovering($0.values, state) }
        // An entry that stops touching is a lift, and no touch that is left out.
        if listed.count < count && keys.count(where: { $0 >= 0 }) < count { note(.hoveringWithoutSize) }
        if let onOmission {
            for cause in omissions.now.subtracting(omissions.before).sorted(by: { $0.rawValue < $1.rawValue }) {
                onOmission(cause, time)
            }
            omissions = ([], omissions.now)
        }
        identify(axes: state.capabilities.slotAxes)

        guard let silence = interruptedAt.take().map({ time - $0 }) else {
            place(in: &state, jumpLimit: trustsIDs ? .infinity : Self.usualJumpLimit)
            return false
        }
        if state.didPress {
            // A press after lost input shows that the contacts from before have gone.
            place(in: &state, jumpLimit: -.infinity)
            return false
        }
        let isSoon = silence < Self.doubtTime
        place(in: &state, jumpLimit: !isSoon ? Self.jumpLimitAfterSilence : trustsIDs ? .infinity : Self.usualJumpLimit)
        return state.capabilities.touchKey == nil ? isSoon : state.isTouchKeyDown
    }

    private func note(_ cause: Omission) {
        if onOmission != nil { omissions.now.insert(cause) }
    }

    private func isHovering(_ contact: Slot, _ state: DeviceState) -> Bool {
        guard contact.has(.touchMajor) && contact[.touchMajor] == 0 else { return false }
        if hasSentSize { return true }
        if hasSentPressure && contact.has(.slotPressure) { return contact[.slotPressure] <= 0 }
        return state.capabilities.touchKey == nil ? state.pointerPressure <= 0 : !state.isTouchKeyDown
    }

    private func clear() {
        listed.removeAll(keepingCapacity: true)
        (entry, isListComplete) = (Entry(), false)
    }

    private func identify(axes: (x: AxisInfo, y: AxisInfo)) {
        if trustsIDs {
            trustsIDs = listed.indices.allSatisfy { index in
                listed[index].key >= 0 && !listed[..<index].contains { $0.key == listed[index].key }
            }
            if trustsIDs { return }
        }
        let scale = 4096 / max(axes.x.span, axes.y.span)
        func small(_ value: Int32, on axis: AxisInfo) -> Int32 {
            Int32(min(max((Double(value) - Double(axis.min)) * scale, -2048), 6144))
        }
        for index in listed.indices { listed[index].key = -1 }
        matcher?.match(count: listed.count) { index in
            let position = listed[index].values.position
            return DevicePoint(x: small(position.x, on: axes.x), y: small(position.y, on: axes.y))
        } assign: { index, id in
            listed[index].key = id
        }
    }

    /// Matching has no distance limit, so a step of over `jumpLimit` of the diagonal is taken for another finger.
    private func place(in state: inout DeviceState, jumpLimit: Double) {
        let first = DeviceState.firstDeviceSlot
        let axes = state.capabilities.slotAxes
        for lane in keys.indices where keys[lane] >= 0 && !listed.contains(where: { $0.key == keys[lane] }) {
            keys[lane] = -1
            state.slots[first + lane].setID(-1)
        }
        for contact in listed where contact.key >= 0 {
            let known = keys.firstIndex(of: contact.key)
            guard let lane = known ?? keys.firstIndex(of: -1) else { continue }
            state.makeSlots(through: first + lane)
            let (old, new) = (state.slots[first + lane].position, contact.values.position)
            let step = Vector(x: Double(new.x) - Double(old.x), y: Double(new.y) - Double(old.y)).length
            if known == nil || step > jumpLimit * Vector(x: axes.x.span, y: axes.y.span).length {
                state.slots[first + lane].replace()
            }
            keys[lane] = contact.key
            state.slots[first + lane].copyValues(from: contact.values)
        }
    }
}
