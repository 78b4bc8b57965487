import TouchValues

/// The first line on a connection.
package struct Hello: JSONObject {
    package var protocolVersion = Release.protocolVersion
    package var version = Release.version
    package var time: Double?
    /// True if events do not come at the pace of a person, so that none is late however long it waits.
    package var isVirtualTime: Bool?
    /// Names the daemon's state. It stays the same while the switches, offsets and values of the file's regions are kept.
    package var stateID: String?
    package var surfaces: [SurfaceSummary] = []
    package var devices: [DeviceSummary] = []

    package init() {}

    package mutating func code(_ coder: JSONCoder) {
        coder.field("protocol", &protocolVersion)
        coder.field("version", &version)
        coder.optionalField("time", &time)
        coder.optionalField("virtual_time", &isVirtualTime)
        coder.optionalField("state_id", &stateID)
        coder.field("surfaces", &surfaces)
        coder.field("devices", &devices)
    }
}

package struct SurfaceSummary: JSONObject {
    package var name = ""
    /// The surface's size, or nil while that depends on a device that is not there.
    package var size: Size?
    package var isIdle = false
    package var isDim = false
    package var isLocked = false
    /// How many landings have hit nothing. Only `status` has it.
    package var misses: Int?

    package init() {}

    package var activity: Activity { isIdle ? .idle : isDim ? .dim : .awake }

    package mutating func code(_ coder: JSONCoder) {
        coder.field("name", &name)
        coder.field("size", &size)
        coder.field("idle", &isIdle)
        coder.field("dim", &isDim)
        coder.field("locked", &isLocked)
        coder.optionalField("misses", &misses)
    }
}

extension [SurfaceSummary] {
    /// Keeps a client's copy of the surfaces' states up to date.
    package mutating func follow(_ message: Message) {
        if case .hello(let hello) = message.content { self = hello.surfaces }
        guard case .notice(let notice) = message.content, let name = message.fields["surface"]?.string else { return }
        if case .error = notice { return removeAll { $0.name == name } }
        // A reload may have added the surface.
        if !contains(where: { $0.name == name }) {
            append(SurfaceSummary())
            self[count - 1].name = name
        }
        for index in indices where self[index].name == name {
            switch notice {
            case .idle, .dim, .wake:
                (self[index].isIdle, self[index].isDim) = (notice.kind == .idle, notice.kind == .dim)
            case .locked, .unlocked: self[index].isLocked = notice.kind == .locked
            default: break
            }
        }
    }
}

extension DeviceSummary: JSONObject {
    package mutating func code(_ coder: JSONCoder) {
        coder.field("device", &device)
        coder.field("name", &name)
        coder.field("kind", &kind)
        coder.field("surface", &surface)
        coder.field("size", &size)
    }
}

extension Problem: JSONObject {
    package mutating func code(_ coder: JSONCoder) {
        coder.field("code", &code)
        coder.field("message", &message)
        coder.optionalField("file", &file)
        coder.optionalField("line", &line)
        coder.optionalField("column", &column)
        coder.optionalField("surface", &surface)
        coder.optionalField("renamed_to", &renamedTo)
        coder.optionalField("regions", &regions)
    }
}

extension ScrollSummary: JSONObject {
    package mutating func code(_ coder: JSONCoder) {
        coder.field("region", &region)
        coder.field("surface", &surface)
        coder.field("offset", &offset)
    }
}

extension ValueSummary: JSONObject {
    package mutating func code(_ coder: JSONCoder) {
        coder.field("region", &region)
        coder.field("surface", &surface)
        coder.field("value", &value)
    }
}
