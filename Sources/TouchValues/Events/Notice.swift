/// An event that is no step of a gesture.
package enum Notice: Equatable, Sendable {
    package enum Kind: String, CaseIterable {
        case deviceAdded = "device_added"
        case deviceRemoved = "device_removed"
        case idle, dim, wake, locked, unlocked
        case regionsChanged = "regions_changed"
        case scrolled
        case valueChanged = "value_changed"
        case error
    }

    case deviceAdded(DeviceSummary)
    case deviceRemoved(DeviceSummary)
    case idle(surface: String)
    case dim(surface: String)
    case wake(surface: String)
    case locked(surface: String)
    case unlocked(surface: String)
    case regionsChanged
    case scrolled(ScrollSummary)
    case valueChanged(ValueSummary)
    case error(Problem)

    package var kind: Kind {
        switch self {
        case .deviceAdded: .deviceAdded
        case .deviceRemoved: .deviceRemoved
        case .idle: .idle
        case .dim: .dim
        case .wake: .wake
        case .locked: .locked
        case .unlocked: .unlocked
        case .regionsChanged: .regionsChanged
        case .scrolled: .scrolled
        case .valueChanged: .valueChanged
        case .error: .error
        }
    }

    /// Whether a client may hear this. What is about a client's region is for that client alone.
    package func isVisible(to client: Owner) -> Bool {
        switch self {
        case .scrolled(let scroll): scroll.owner.isVisible(to: client)
        case .valueChanged(let change): change.owner.isVisible(to: client)
        case .error(let problem): problem.owner.isVisible(to: client)
        default: true
        }
    }
}

/// How far a surface has got towards a dark screen.
package enum Activity: Sendable {
    case awake, dim, idle

    /// What a surface sends when it gets here.
    package func notice(of surface: String) -> Notice {
        switch self {
        case .awake: .wake(surface: surface)
        case .dim: .dim(surface: surface)
        case .idle: .idle(surface: surface)
        }
    }
}

/// What clients are told of where a region's content has come to rest.
package struct ScrollSummary: Equatable, Sendable {
    package var region = ""
    package var surface = ""
    package var offset = SurfacePoint.zero
    /// The owner of the region. It is not sent.
    package var owner = Owner.file

    package init() {}
}

/// What clients are told of a control's value that has changed with no finger.
package struct ValueSummary: Equatable, Sendable {
    package var region = ""
    package var surface = ""
    package var value = 0.0
    /// The owner of the region. It is not sent.
    package var owner = Owner.file

    package init() {}
}

/// What clients are told of a device.
package struct DeviceSummary: Equatable, Sendable {
    /// The device's id, such as `event5`.
    package var device = ""
    package var name = ""
    package var kind = ""
    package var surface = ""
    package var size = Size(width: 0, height: 0)

    package init() {}
}

/// What clients are told of an error. One in a file also has its place.
package struct Problem: Equatable, Sendable {
    /// The code of the error that tells a client that its regions are gone.
    package static var regionsRemoved: String { "regions_removed" }

    package var code = ""
    package var message = ""
    package var file: String?
    package var line: Int?
    package var column: Int?
    /// The surface that has gone, and its new name if it has one.
    package var surface: String?
    package var renamedTo: String?
    /// The names of the regions that are wrong, in a refusal of `set_regions`.
    package var regions: [String]?
    /// Whose regions it is about. This is not on the wire.
    package var owner = Owner.file

    package init() {}
    package init(code: String, message: String) { (self.code, self.message) = (code, message) }

    package init(code: String, _ diagnostic: Diagnostic, in file: String) {
        self.init(code: code, message: diagnostic.message)
        (self.file, line, column) = (diagnostic.file ?? file, diagnostic.mark.line, diagnostic.mark.column)
    }
}
