/// A finger or pen on a surface.
package struct Contact: Equatable, Sendable {
    package enum Tool: String, Sendable {
        case finger, pen
    }

    /// Which of the device's touches it is, so that the raw values can be found again.
    package struct Source: Equatable, Sendable {
        package var slot: UInt16
        package var serial: UInt16

        package init(slot: UInt16 = 0, serial: UInt16 = 0) {
            self.slot = slot
            self.serial = serial
        }
    }

    package var position: SurfacePoint
    /// From 0 to 1, where the device measures it.
    package var pressure: Double?
    package var tool: Tool
    /// False for a finger that a pad counts, but whose own position it does not know.
    package var isLocated: Bool
    package var source = Source()

    package init(position: SurfacePoint, pressure: Double? = nil, tool: Tool = .finger, isLocated: Bool = true) {
        self.position = position
        self.pressure = pressure
        self.tool = tool
        self.isLocated = isLocated
    }
}

/// Why a contact or a gesture was cancelled.
package enum CancelReason: String, CaseIterable, Sendable {
    case rival, moved, lifted, fingers, outside, palm, replaced, stuck, overflow, suspend, reload, disabled, shutdown
    case deviceRemoved = "device_removed"
}

/// What happened to a device's contacts at one moment. Each contact has a number from 0 to 63 while it is down.
package struct ContactFrame: Sendable {
    package var time = Instant.zero
    package var moved = ContactSet()
    package var lifted = ContactSet()
    package private(set) var cancelled = ContactSet()
    /// In the order in which they landed.
    package var landed: [Int] = []
    /// By number. These outlast the frame.
    package var contacts = [Contact](repeating: Contact(position: .zero), count: ContactSet.capacity)
    package private(set) var reasons = [CancelReason](repeating: .shutdown, count: ContactSet.capacity)

    package init() { landed.reserveCapacity(ContactSet.capacity) }

    package var isEmpty: Bool { moved.isEmpty && !changesCount }
    package var changesCount: Bool { !(lifted.isEmpty && cancelled.isEmpty && landed.isEmpty) }

    package mutating func cancel(_ number: Int, because reason: CancelReason) {
        cancelled.insert(number)
        reasons[number] = reason
    }

    package mutating func begin(at time: Instant) {
        self.time = time
        (moved, lifted, cancelled) = (ContactSet(), ContactSet(), ContactSet())
        if !landed.isEmpty { landed.removeAll(keepingCapacity: true) }
    }
}

/// The next stage on a frame's way.
package protocol ContactSink: AnyObject {
    func receive(_ frame: borrowing ContactFrame)
}
