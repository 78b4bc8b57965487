import TouchProtocol
import TouchValues

/// One thing that the daemon has said, or that has happened to the connection.
public enum TouchEvent: Sendable {
    /// The daemon's hello, with the devices that it has.
    case connected(version: String, devices: [Device])
    /// Gestures that were under way are over, though no event says so.
    case disconnected
    /// One step of a gesture.
    case gesture(GestureEvent)
    /// A device has been plugged in, or has a new surface or size.
    case deviceAdded(Device)
    /// A device has gone. Its gestures have been cancelled before this.
    case deviceRemoved(Device)
    /// A surface has gone idle. `wake` follows at the next touch.
    case idle(surface: String)
    /// The region file's `dim` time has passed with no touch. `idle` or `wake` follows.
    case dim(surface: String)
    /// A surface is in use again.
    case wake(surface: String)
    /// Only a surface's critical regions, and those that work while it is locked, take touches from now on.
    case locked(surface: String)
    /// A surface's lock has ended.
    case unlocked(surface: String)
    /// A list has moved, and no finger has moved it.
    case scrolled(region: String, surface: String, offset: Point)
    /// A control's value has changed, and no finger has changed it.
    case valueChanged(region: String, surface: String, value: Double)
    /// The region file has been reloaded, or a client has switched its regions.
    case regionsChanged
    /// A refused request, a region file that could not be reloaded, or a daemon that cannot be reached.
    case error(TouchError)
    /// A line of JSON whose type this library does not know, as a later daemon may send.
    case unknown(type: String, line: String)

    /// Nil for a reply that has nothing to say.
    init?(_ message: Message) {
        switch message.content {
        case .gesture(let fields): self = .gesture(GestureEvent(fields))
        case .hello(let hello): self = .connected(version: hello.version, devices: hello.devices.map(Device.init))
        case .notice(.deviceAdded(let device)): self = .deviceAdded(Device(device))
        case .notice(.deviceRemoved(let device)): self = .deviceRemoved(Device(device))
        case .notice(.idle(let surface)): self = .idle(surface: surface)
        case .notice(.wake(let surface)): self = .wake(surface: surface)
        case .notice(.regionsChanged): self = .regionsChanged
        case .notice(.error(let problem)), .reply(_, let problem?): self = .error(TouchError(problem))
        case .reply, .contacts: return nil
        case .notice(.dim(let surface)): self = .dim(surface: surface)
        case .notice(.locked(let surface)): self = .locked(surface: surface)
        case .notice(.unlocked(let surface)): self = .unlocked(surface: surface)
        case .notice(.scrolled(let list)):
            self = .scrolled(region: list.region, surface: list.surface, offset: Point(list.offset))
        case .notice(.valueChanged(let change)):
            self = .valueChanged(region: change.region, surface: change.surface, value: change.value)
        case .unknown(let type): self = .unknown(type: type, line: String(decoding: message.line, as: UTF8.self))
        }
    }
}

/// A touchscreen or a touchpad that the daemon reads.
public struct Device: Hashable, Sendable {
    /// The device's id, such as `event5`.
    public let id: String
    /// What the kernel calls it.
    public let name: String
    /// `touchscreen` or `touchpad`.
    public let kind: String
    /// The name of its surface.
    public let surface: String
    /// The surface's size on this device, in points.
    public let size: Size

    init(_ summary: DeviceSummary) {
        (id, name, kind, surface) = (summary.device, summary.name, summary.kind, summary.surface)
        size = Size(width: summary.size.width, height: summary.size.height)
    }
}

/// What the daemon has refused, or why it cannot be reached.
public struct TouchError: Error, Hashable, CustomStringConvertible {
    /// One of the protocol's codes, or `unavailable` if there is no connection.
    public let code: String
    /// What is wrong, for people.
    public let message: String

    /// The same as `message`.
    public var description: String { message }

    init(unavailable message: String) { (code, self.message) = ("unavailable", message) }
    init(_ problem: Problem) { (code, message) = (problem.code, problem.message) }
}
