import TouchCore
import TouchProtocol

/// What the engine has said to a question, before the reply is made of it.
enum Answer: Sendable {
    /// The status does not have the regions yet.
    case status(Status, [SurfaceSnapshot])
    case inspection(Inspection)
    case layout(SurfaceSnapshot)

    var regionCount: Int {
        switch self {
        case .status(_, let surfaces): surfaces.reduce(0) { $0 + $1.regions.count }
        case .inspection(let inspection): inspection.layouts.reduce(0) { $0 + $1.areas.count }
        case .layout(let surface): surface.regions.count
        }
    }

    /// The fields of the reply.
    var result: Result<(any JSONObject)?, Refusal> {
        switch self {
        case .status(var status, let surfaces):
            guard Self.fitsInReply(surfaces) else { return .failure(Self.tooLong) }
            status.regions = surfaces.flatMap(\.summaries)
            return .success(status)
        case .inspection(let inspection): return .success(inspection)
        case .layout(let surface):
            return Self.fitsInReply([surface], namingSurfaces: false)
                ? .success(surface.layout) : .failure(Self.tooLong)
        }
    }

    private static var tooLong: Refusal {
        Refusal(.limit, "the regions' names would make the reply longer than the limit of 64 MiB")
    }

    /// Regions repeat their parents' names and their aliased gestures, so a reply can be far longer than the file.
    private static func fitsInReply(_ surfaces: [SurfaceSnapshot], namingSurfaces: Bool = true) -> Bool {
        var length = 0
        for surface in surfaces {
            for region in surface.regions {
                length += (namingSurfaces ? surface.name.utf8.count : 0) + (region.parent?.utf8.count ?? 0)
                for gesture in region.spec.gestures { length += gesture.name.utf8.count }
            }
        }
        return length < Server.replyLimit / 2
    }
}
