import TouchValues

/// The answer to `status`.
package struct Status: JSONObject {
    package struct Region: JSONObject {
        package var name = ""
        package var surface = ""
        package var parent: String?
        package var isEnabled = true
        /// Nil while the surface has no size.
        package var frame: Frame?
        /// Only for a region that scrolls. Frames are as they lie before any offset.
        package var offset: SurfacePoint?

        package init() {}

        package mutating func code(_ coder: JSONCoder) {
            coder.field("name", &name)
            coder.field("surface", &surface)
            coder.field("parent", &parent)
            coder.field("enabled", &isEnabled)
            coder.field("frame", &frame)
            coder.optionalField("offset", &offset)
        }
    }

    package struct Frame: JSONObject {
        package var origin = SurfacePoint()
        package var size = Size()

        package init() {}
        package init(origin: SurfacePoint, size: Size) { (self.origin, self.size) = (origin, size) }

        package mutating func code(_ coder: JSONCoder) {
            origin.code(coder)
            size.code(coder)
        }
    }

    package struct Client: JSONObject {
        package var id = 0
        package var user: Int?
        /// The bytes that it has yet to read.
        package var queued = 0

        package init() {}

        package mutating func code(_ coder: JSONCoder) {
            coder.field("id", &id)
            coder.field("uid", &user)
            coder.field("queued", &queued)
        }
    }

    package struct Counters: JSONObject {
        package var frames = 0, overflows = 0, ghosts = 0, coalesced = 0, droppedClients = 0, reloads = 0

        package init() {}

        package mutating func code(_ coder: JSONCoder) {
            coder.field("frames", &frames)
            coder.field("overflows", &overflows)
            coder.field("ghosts", &ghosts)
            coder.field("coalesced", &coalesced)
            coder.field("dropped_clients", &droppedClients)
            coder.field("reloads", &reloads)
        }
    }

    package var version = Release.version
    package var pid = 0
    package var config: String?
    /// Why the file on disk is not the one in force.
    package var configError: String?
    package var uptime = 0.0
    package var surfaces: [SurfaceSummary] = []
    package var devices: [DeviceSummary] = []
    package var grabbed: [String] = []
    package var regions: [Region] = []
    package var clients: [Client] = []
    package var counters = Counters()

    package init() {}

    package mutating func code(_ coder: JSONCoder) {
        coder.field("version", &version)
        coder.field("pid", &pid)
        coder.field("config", &config)
        coder.field("config_error", &configError)
        coder.field("uptime", &uptime)
        coder.field("surfaces", &surfaces)
        coder.field("devices", &devices)
        coder.field("grabbed", &grabbed)
        coder.field("regions", &regions)
        coder.field("clients", &clients)
        coder.field("counters", &counters)
    }
}
