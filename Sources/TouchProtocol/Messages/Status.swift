import TouchValues

/// The answer to `status`.
package struct Status: JSONObject {
    package struct Region: JSONObject {
        package var name = ""
        package var surface = ""
        package var parent: String?
        package var isEnabled = true
        /// Where the region lies, or nil while its surface has no size.
        package var frame: Frame?
        /// Only for a region that scrolls. Frames are as they lie before any offset.
        package var offset: SurfacePoint?
        /// A control's value, the two ends of its range, and its step. Other regions have none.
        package var value: Double?, range: [Double]?, step: Double?
        /// The name of the gesture that changes the value, if the region has several controls.
        package var control: String?
        /// How many landings a region of the file has had within its shape, and only within its `hit_slop`.
        package var hits: Int?, nearMisses: Int?
        package var gestures: [Gesture] = []

        package init() {}

        package mutating func code(_ coder: JSONCoder) {
            coder.field("name", &name)
            coder.field("surface", &surface)
            coder.field("parent", &parent)
            coder.field("enabled", &isEnabled)
            coder.field("frame", &frame)
            codePosition(coder)
            coder.optionalField("hits", &hits)
            coder.optionalField("near_misses", &nearMisses)
            coder.field("gestures", &gestures)
        }

        /// Reads or writes the fields about its offset and its value.
        mutating func codePosition(_ coder: JSONCoder) {
            coder.optionalField("offset", &offset)
            coder.optionalField("value", &value)
            coder.optionalField("range", &range)
            coder.optionalField("step", &step)
            coder.optionalField("control", &control)
        }
    }

    package struct Gesture: JSONObject {
        package var name = ""
        package var type = ""

        package init() {}
        package init(name: String, type: String) { (self.name, self.type) = (name, type) }

        package mutating func code(_ coder: JSONCoder) {
            coder.field("name", &name)
            coder.field("type", &type)
        }
    }

    package struct Device: JSONObject {
        package var summary = DeviceSummary()
        /// What its surface asks for.
        package var grab = "none"
        /// The file of `calibration.d` that corrects it.
        package var calibration: String?
        /// Whether a client has it, so that its touches press nothing.
        package var isBorrowed = false
        /// When a contact last landed, on the clock of events.
        package var lastTouch: Double?
        /// How many stuck contacts are still down.
        package var stuck = 0
        package var counters = InputCounters()

        package init() {}

        package mutating func code(_ coder: JSONCoder) {
            summary.code(coder)
            coder.field("grab", &grab)
            coder.field("calibration", &calibration)
            coder.field("borrowed", &isBorrowed)
            coder.field("last_touch", &lastTouch)
            coder.field("stuck", &stuck)
            coder.field("counters", &counters)
        }
    }

    package struct InputCounters: JSONObject {
        package var frames = 0, overflows = 0, ghosts = 0

        package init() {}

        package mutating func code(_ coder: JSONCoder) {
            coder.field("frames", &frames)
            coder.field("overflows", &overflows)
            coder.field("ghosts", &ghosts)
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
        package var input = InputCounters()
        package var coalesced = 0, droppedClients = 0, reloads = 0

        package init() {}

        package mutating func code(_ coder: JSONCoder) {
            input.code(coder)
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
    /// Why the state folder cannot be written.
    package var stateError: String?
    package var uptime = 0.0
    package var surfaces: [SurfaceSummary] = []
    package var devices: [Device] = []
    package var grabbed: [String] = []
    package var regions: [Region] = []
    package var clients: [Client] = []
    package var counters = Counters()

    package init() {}

    /// Why the panel does not work as its files say, if it does not.
    package var problems: [String] {
        let unused = surfaces.filter { surface in !devices.contains { $0.summary.surface == surface.name } }
        let ungrabbed = devices.filter { $0.grab != "none" && !grabbed.contains($0.summary.device) }
        var problems = unused.map { "surface \($0.name.quoted) has no device" }
        problems += ungrabbed.map { "\($0.summary.device.printable) is not grabbed, though its surface asks for that" }
        problems += devices.filter { $0.stuck > 0 }.map {
            "\($0.summary.device.printable) has \($0.stuck.counting("stuck contact")), so wipe the screen or look for a crack"
        }
        if let configError { problems.append("the file on disk is not the one in force: \(configError.printable)") }
        return problems + (stateError.map { [$0.printable] } ?? [])
    }

    package mutating func code(_ coder: JSONCoder) {
        coder.field("version", &version)
        coder.field("pid", &pid)
        coder.field("config", &config)
        coder.field("config_error", &configError)
        coder.field("state_error", &stateError)
        coder.field("uptime", &uptime)
        coder.field("surfaces", &surfaces)
        coder.field("devices", &devices)
        coder.field("grabbed", &grabbed)
        coder.field("regions", &regions)
        coder.field("clients", &clients)
        coder.field("counters", &counters)
    }
}
