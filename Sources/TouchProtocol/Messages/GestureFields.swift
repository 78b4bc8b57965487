import TouchValues

/// A gesture event as a client reads it. Its words are open sets, since a later daemon has more of them.
///
/// The daemon writes these lines with `GestureLines`, which allocates nothing. A test holds the two together.
package struct GestureFields: JSONObject, Sendable {
    package var type = "", phase = "", region = "", gesture = "", surface = "", device = ""
    package var id = 0, fingers = 1
    package var time = 0.0
    package var location = SurfacePoint(), global = SurfacePoint(), unit = SurfacePoint()

    package var reason: String?, tool: String?, direction: String?
    package var count: Int?, repeats: Int?, steps: Int?
    package var value: Double?
    package var isInside: Bool?
    package var pressure: Double?, scale: Double?, scaleVelocity: Double?, angle: Double?, angularVelocity: Double?
    package var startLocation: SurfacePoint?, translation: SurfacePoint?, velocity: SurfacePoint?
    package var predictedEndTranslation: SurfacePoint?, offset: SurfacePoint?

    package init() {}

    package var endsRun: Bool { phase == Phase.ended.rawValue || phase == Phase.cancelled.rawValue }

    package mutating func code(_ coder: JSONCoder) {
        coder.field("type", &type)
        coder.field("phase", &phase)
        coder.field("region", &region)
        coder.field("gesture", &gesture)
        coder.field("surface", &surface)
        coder.field("device", &device)
        coder.field("id", &id)
        coder.field("time", &time)
        coder.field("fingers", &fingers)
        coder.optionalField("reason", &reason)
        coder.optionalField("inside", &isInside)
        coder.optionalField("tool", &tool)
        coder.optionalField("pressure", &pressure)
        coder.optionalField("count", &count)
        coder.optionalField("repeats", &repeats)
        coder.optionalField("offset", &offset)
        coder.optionalField("direction", &direction)
        coder.optionalField("start_location", &startLocation)
        coder.optionalField("translation", &translation)
        coder.optionalField("velocity", &velocity)
        coder.optionalField("predicted_end_translation", &predictedEndTranslation)
        coder.optionalField("scale", &scale)
        coder.optionalField("scale_velocity", &scaleVelocity)
        coder.optionalField("angle", &angle)
        coder.optionalField("angular_velocity", &angularVelocity)
        coder.optionalField("steps", &steps)
        coder.optionalField("value", &value)
        coder.field("location", &location)
        coder.field("global", &global)
        coder.field("unit", &unit)
    }
}
