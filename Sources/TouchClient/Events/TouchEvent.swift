import TouchProtocol

/// One thing that the daemon has said, or that has happened to the connection.
public enum TouchEvent: Sendable {
    /// The daemon's helloFields, with the devices that it has.
    case connected(version: String, devices: [Device])
    /// Gestures that were under way are over, though no event says so.
    case disconnected
    case gesture(GestureEvent)
    case deviceAdded(Device)
    case deviceRemoved(Device)
    case idle(surface: String)
    case wake(surface: String)
    case regionsChanged
    /// A refused request, a region file that could not be reloaded, or a daemon that cannot be reached.
    case error(TouchError)
    /// Whatever a later daemon sends, as its line of JSON.
    case unknown(type: String, line: String)

    /// Nil for a reply that has nothing to say.
    init?(_ fields: Node, line: [UInt8]) {
        let (type, surface) = (fields["type"]?.string ?? "", fields["surface"]?.string ?? "")
        switch type {
        case _ where fields["gesture"] != nil: self = .gesture(GestureEvent(fields))
        case "hello":
            self = .connected(
                version: fields["version"]?.string ?? "", devices: (fields["devices"]?.items ?? []).map(Device.init))
        case "device_added": self = .deviceAdded(Device(fields))
        case "device_removed": self = .deviceRemoved(Device(fields))
        case "idle": self = .idle(surface: surface)
        case "wake": self = .wake(surface: surface)
        case "regions_changed": self = .regionsChanged
        case "error": self = .error(TouchError(fields))
        case "reply":
            guard let error = fields["error"] else { return nil }
            self = .error(TouchError(error))
        default: self = .unknown(type: type, line: String(decoding: line, as: UTF8.self))
        }
    }
}

public struct Device: Hashable, Sendable {
    /// Such as `event5`.
    public let id: String
    public let name: String
    /// `touchscreen` or `touchpad`.
    public let kind: String
    public let surface: String
    public let size: Size

    init(_ fields: Node) {
        id = fields["device"]?.string ?? ""
        name = fields["name"]?.string ?? ""
        kind = fields["kind"]?.string ?? ""
        surface = fields["surface"]?.string ?? ""
        size = Size(fields["size"]) ?? .zero
    }
}

public struct TouchError: Error, Hashable, CustomStringConvertible {
    /// One of the protocol's codes, or `unavailable` if there is no connection.
    public let code: String
    public let message: String

    public var description: String { message }

    init(unavailable message: String) { (code, self.message) = ("unavailable", message) }
    init(_ fields: Node) { (code, message) = (fields["code"]?.string ?? "", fields["message"]?.string ?? "") }
}
