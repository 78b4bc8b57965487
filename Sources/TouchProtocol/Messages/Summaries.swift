import TouchValues

/// The first line on a connection.
package struct Hello: JSONObject {
    package var protocolVersion = Release.protocolVersion
    package var version = Release.version
    package var surfaces: [SurfaceSummary] = []
    package var devices: [DeviceSummary] = []

    package init() {}

    package mutating func code(_ coder: JSONCoder) {
        coder.field("protocol", &protocolVersion)
        coder.field("version", &version)
        coder.field("surfaces", &surfaces)
        coder.field("devices", &devices)
    }
}

package struct SurfaceSummary: JSONObject {
    package var name = ""
    /// Nil while it depends on a device that is not there.
    package var size: Size?
    package var isIdle = false

    package init() {}

    package mutating func code(_ coder: JSONCoder) {
        coder.field("name", &name)
        coder.field("size", &size)
        coder.field("idle", &isIdle)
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
    }
}

extension ScrollSummary: JSONObject {
    package mutating func code(_ coder: JSONCoder) {
        coder.field("region", &region)
        coder.field("surface", &surface)
        coder.field("offset", &offset)
    }
}
