import TouchValues

/// The answer to `inspect`: the hit areas as each device has them.
package struct Inspection: JSONObject {
    package struct Layout: JSONObject {
        package var device = DeviceSummary()
        package var areas: [Area] = []

        package init() {}

        package mutating func code(_ coder: JSONCoder) {
            device.code(coder)
            coder.field("regions", &areas)
        }
    }

    package struct Area: JSONObject {
        package var name = ""
        package var isDeadZone = false
        package var outline: [SurfacePoint] = []

        package init() {}

        package mutating func code(_ coder: JSONCoder) {
            coder.field("name", &name)
            coder.field("dead_zone", &isDeadZone)
            coder.field("outline", &outline)
        }
    }

    package var layouts: [Layout] = []

    package init() {}

    package mutating func code(_ coder: JSONCoder) { coder.field("layouts", &layouts) }
}

/// Where a device's contacts are, for a client that has sent `inspect`.
package struct ContactPositions: JSONObject {
    package var device = ""
    package var contacts: [SurfacePoint] = []

    package init() {}

    package mutating func code(_ coder: JSONCoder) {
        coder.field("device", &device)
        coder.field("contacts", &contacts)
    }
}
