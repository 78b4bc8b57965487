import TouchValues

/// Takes contacts back from the desktop, so that it sees no click.
///
/// evdev has no way to cancel a touch but to call it a palm. Xorg takes that for a lift, and labwc ignores it and loses
/// the next tap. So on a touchscreen the contact leaps off its button before it lifts. On a touchpad a leap would move
/// the pointer, so there it rests until it is too old to be a tap.
extension TwinEncoder {
    /// Ends these contacts, and returns when they lift. `restStart` is when the twin last had a landing or a lift.
    func end(where isEnded: (Int) -> Bool, restingSince restStart: Instant, at time: Instant, _ state: DeviceState)
        -> Instant?
    {
        guard contacts.contains(where: { isEnded($0.id) }) else { return nil }
        if model.isTouchpad {
            markPalms(where: isEnded, state)
        } else {
            leap(&contacts, where: isEnded)
            endFrame(at: time, state, isLive: false)
            overshoot(&contacts)
        }
        endFrame(at: time, state, isLive: false)
        let liftTime = max(time, (model.isTouchpad ? restStart : time) + model.restBeforeEnding)
        remove(where: isEnded)
        endFrame(at: liftTime, state, isLive: false)
        return liftTime
    }

    /// Writes the three frames that would end every contact, for a later daemon in case this one dies. Their times count
    /// from zero.
    func writeEnding(to output: TwinOutput, _ state: DeviceState) {
        output.reset()
        leapt.removeAll(keepingCapacity: true)
        if !model.isTouchpad { leapt.append(contentsOf: contacts) }
        leap(&leapt) { _ in true }
        for _ in 0..<2 {
            if !leapt.isEmpty { write(leapt, state, isLive: false, to: output) }
            output.append(InputEvent(.report))
            overshoot(&leapt)
        }
        output.beginFrame(at: .zero + model.restBeforeEnding)
        writeRelease(to: output)
        output.append(InputEvent(.report))
    }

    private func leap(_ contacts: inout [TwinContact], where isEnded: (Int) -> Bool) {
        guard let first = contacts.first(where: { isEnded($0.id) }) else { return }
        for index in contacts.indices where isEnded(contacts[index].id) || !model.allowsPinch {
            let (toEdge, beyond) = model.leap(of: model.allowsPinch ? contacts[index] : first)
            contacts[index].offset = contacts[index].offset + toEdge
            contacts[index].overshoot = beyond
        }
    }

    /// A button may reach the edge, so a leap goes on past it. That takes a second frame, since cage passes on no move to
    /// a place off the screen.
    private func overshoot(_ contacts: inout [TwinContact]) {
        for index in contacts.indices {
            contacts[index].offset = contacts[index].offset + (contacts[index].overshoot.take() ?? .zero)
        }
    }

    /// libinput ignores a contact that a built-in touchpad calls a palm.
    private func markPalms(where isEnded: (Int) -> Bool, _ state: DeviceState) {
        for index in contacts.indices where isEnded(contacts[index].id) {
            let source = state.slots[Int(contacts[index].touch.source.slot)]
            if source[.toolType] == Slot.palmTool { contacts[index].markAsPalm() }
        }
    }
}
