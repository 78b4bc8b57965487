import TouchValues

/// Turns the touches that clients send into frames of contacts, as a `Normalizer` does with a device's events.
final class Injector {
    private struct Finger: Hashable {
        var owner: Owner
        var number: Int
    }

    /// The contact of each finger that is down. It has none once that has been cancelled.
    private var contacts: [Finger: Int?] = [:]
    private var numbers = NumberPool()
    private var frame = ContactFrame()

    var isTouched: Bool { !contacts.isEmpty }

    func fingers(of owner: Owner) -> [Int] { contacts.keys.filter { $0.owner == owner }.map(\.number).sorted() }

    /// Plays touches that happen at one moment. They share a frame, unless one finger has several.
    func play(_ touches: [InjectedTouch], of owner: Owner, at time: Instant, into sink: any ContactSink)
        throws(ChangeError)
    {
        frame.begin(at: time)
        defer { deliver(to: sink) }
        for touch in touches {
            let finger = Finger(owner: owner, number: touch.finger)
            guard (contacts[finger] == nil) == (touch.phase == .down) else {
                let state = touch.phase == .down ? "is already down" : "is not down; send its 'down' first"
                throw ChangeError(.contradiction, "finger \(touch.finger) \(state)")
            }
            if touch.phase == .down {
                guard let number = numbers.take() else { throw ChangeError(.limit, "the limit of 64 fingers are down") }
                contacts[finger] = number
                frame.contacts[number] = Contact(position: touch.position ?? .zero, tool: touch.tool)
                frame.landed.append(number)
                continue
            }
            let contact = touch.phase == .move ? contacts[finger] : contacts.removeValue(forKey: finger)
            if let number = contact ?? nil { follow(touch, as: number, sink) }
        }
    }

    /// Cancels every contact. Its finger stays down, and does nothing more, until its client lifts it.
    func cancelAll(because reason: CancelReason, at time: Instant, into sink: any ContactSink) {
        frame.begin(at: time)
        for number in numbers.taken { frame.cancel(number, because: reason) }
        contacts = contacts.mapValues { _ in nil }
        deliver(to: sink)
    }

    private func follow(_ touch: InjectedTouch, as number: Int, _ sink: any ContactSink) {
        func makeRoom() { if frame.moved.contains(number) || frame.landed.contains(number) { deliver(to: sink) } }
        if let position = touch.position, touch.phase != .cancel, position != frame.contacts[number].position {
            makeRoom()
            frame.contacts[number].position = position
            frame.moved.insert(number)
        }
        guard touch.phase != .move else { return }
        makeRoom()
        if touch.phase == .up { frame.lifted.insert(number) } else { frame.cancel(number, because: .deviceRemoved) }
    }

    private func deliver(to sink: any ContactSink) {
        if !frame.isEmpty { sink.receive(frame) }
        numbers.giveBack(frame.lifted.union(frame.cancelled))
        frame.begin(at: frame.time)
    }
}
