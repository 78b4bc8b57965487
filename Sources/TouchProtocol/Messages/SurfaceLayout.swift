import TouchValues

/// The answer to `layout`: what a client is to draw.
package struct SurfaceLayout: JSONObject {
    package struct Region: JSONObject {
        package var common = Status.Region()
        package var shape = Shape()
        /// These are true or absent. `isOwn` marks the client's own regions, whose names may be the file's too.
        package var isOwn: Bool?, clips: Bool?, isModal: Bool?, isCritical: Bool?, isDeadZone: Bool?
        package var slop: Double?
        /// A slider's axis and the length of its thumb, and a dial's sweep.
        package var axis: String?, thumb: Double?, sweep: Double?
        package var data: JSON?

        package init() {}

        package mutating func code(_ coder: JSONCoder) {
            coder.field("name", &common.name)
            coder.field("parent", &common.parent)
            coder.optionalField("own", &isOwn)
            coder.field("enabled", &common.isEnabled)
            coder.field("frame", &common.frame)
            coder.field("shape", &shape)
            coder.optionalField("clip", &clips)
            coder.optionalField("modal", &isModal)
            coder.optionalField("critical", &isCritical)
            coder.optionalField("dead_zone", &isDeadZone)
            coder.optionalField("hit_slop", &slop)
            common.codePosition(coder)
            coder.optionalField("axis", &axis)
            coder.optionalField("thumb", &thumb)
            coder.optionalField("sweep", &sweep)
            coder.optionalField("data", &data)
            coder.field("gestures", &common.gestures)
        }
    }

    package struct Shape: JSONObject {
        package var type = "rect"
        /// The corners' radius, for a `rounded_rect`.
        package var radius: Double?
        /// The corners on the surface, for a polygon and for a shape that is scaled or offset.
        package var outline: [SurfacePoint]?

        package init() {}

        package mutating func code(_ coder: JSONCoder) {
            coder.field("type", &type)
            coder.optionalField("radius", &radius)
            coder.optionalField("outline", &outline)
        }
    }

    package var surface = ""
    /// The surface's size, or nil while that depends on a device that is not there.
    package var size: Size?
    package var pointsPerMillimetre: Double?
    /// The regions, in the order in which to draw them.
    package var regions: [Region] = []

    package init() {}

    package mutating func code(_ coder: JSONCoder) {
        coder.field("surface", &surface)
        coder.field("size", &size)
        coder.field("points_per_mm", &pointsPerMillimetre)
        coder.field("regions", &regions)
    }
}

/// The answer to `locate`: where a finger lands on a region.
package struct Location: JSONObject {
    package var surface = ""
    package var point = SurfacePoint.zero
    /// The region's frame, after scrolling.
    package var frame = Status.Frame()

    package init() {}

    package mutating func code(_ coder: JSONCoder) {
        coder.field("surface", &surface)
        coder.field("at", &point)
        coder.field("frame", &frame)
    }
}
