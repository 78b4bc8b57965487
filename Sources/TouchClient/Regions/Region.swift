import TouchJSON

/// A part of the surface that takes gestures, as a view would. Later regions lie on top, and children above their parent.
@MainActor
public struct Region {
    var name: String?
    var isInFile = false
    var isDisabled = false
    var spaceNames: [String] = []
    /// Keys of the region file.
    var settings: [String: JSON] = [:]
    var attachments: [Attachment] = []
    var children: [Region] = []

    /// With no `frame`, it fills its parent. One that comes and goes, or changes its place among others, should have a name.
    public init(_ name: String? = nil, @RegionBuilder children: () -> [Region] = { [] }) {
        self.name = name
        self.children = children()
    }

    /// A region of the daemon's file. Its frame, shape and gestures are the file's; handlers hear those of their type.
    public init(inFile name: String) { (self.name, isInFile) = (name, true) }

    /// The region sits at `alignment` in its parent. `x` and `y` move it inward from a trailing or bottom edge, otherwise right and down.
    public func frame(
        x: any Distance = 0, y: any Distance = 0, width: any Distance, height: any Distance,
        alignment: Alignment = .topLeading
    ) -> Region {
        setting("frame", [JSON(distance: x), JSON(distance: y), JSON(side: width), JSON(side: height)]).setting(
            "anchor", JSON(alignment.rawValue))
    }

    public func contentShape(_ shape: ContentShape) -> Region { setting("shape", shape.json) }

    /// How far outside its shape a near miss still counts.
    public func hitSlop(_ distance: any Distance) -> Region { setting("hit_slop", JSON(distance: distance)) }

    /// Takes it and its children out.
    public func disabled(_ isDisabled: Bool) -> Region {
        var region = self
        region.isDisabled = region.isDisabled || isDisabled
        return region
    }

    /// A contact that lands here is ignored altogether.
    public func deadZone(_ isDead: Bool = true) -> Region { setting("dead_zone", .bool(isDead)) }

    /// Under `grab: regions`, the desktop gets its contacts too.
    public func passthrough(_ passes: Bool = true) -> Region { setting("passthrough", .bool(passes)) }

    /// Gives its space one more name for `CoordinateSpace.named`.
    public func coordinateSpace(name: String) -> Region {
        var region = self
        region.spaceNames.append(name)
        return region
    }

    private func setting(_ key: String, _ value: JSON) -> Region {
        var region = self
        region.settings[key] = value
        return region
    }
}

public enum Alignment: String, Sendable {
    case topLeading = "top_left"
    case top
    case topTrailing = "top_right"
    case leading = "left"
    case center
    case trailing = "right"
    case bottomLeading = "bottom_left"
    case bottom
    case bottomTrailing = "bottom_right"
}

/// A hit area. Scaling and offsetting move it, and never the coordinates.
public struct ContentShape: Sendable {
    private var outline: JSON
    private var scale: JSON = .null
    private var offset: JSON = .null

    public static let rect = ContentShape(outline: ["type": "rect"])
    public static let circle = ContentShape(outline: ["type": "circle"])
    public static let ellipse = ContentShape(outline: ["type": "ellipse"])
    public static let capsule = ContentShape(outline: ["type": "capsule"])

    public static func rect(cornerRadius: any Distance) -> ContentShape {
        ContentShape(outline: ["type": "rounded_rect", "radius": JSON(distance: cornerRadius)])
    }

    public static func polygon(_ points: [(x: any Distance, y: any Distance)]) -> ContentShape {
        ContentShape(outline: [
            "type": "polygon", "points": .array(points.map { [JSON(distance: $0.x), JSON(distance: $0.y)] }),
        ])
    }

    public func scale(_ factor: Double) -> ContentShape { scale(x: factor, y: factor) }
    public func scale(x: Double = 1, y: Double = 1) -> ContentShape {
        ContentShape(outline: outline, scale: [JSON(x), JSON(y)], offset: offset)
    }

    public func offset(x: any Distance = 0, y: any Distance = 0) -> ContentShape {
        ContentShape(outline: outline, scale: scale, offset: [JSON(distance: x), JSON(distance: y)])
    }

    var json: JSON { outline + ["scale": scale, "offset": offset] }
}

/// Lets regions be listed, with `if`, `switch` and `for` among them.
@MainActor @resultBuilder
public enum RegionBuilder {
    public static func buildExpression(_ region: Region) -> [Region] { [region] }
    public static func buildExpression(_ regions: [Region]) -> [Region] { regions }
    public static func buildBlock(_ parts: [Region]...) -> [Region] { parts.flatMap { $0 } }
    public static func buildOptional(_ part: [Region]?) -> [Region] { part ?? [] }
    public static func buildEither(first part: [Region]) -> [Region] { part }
    public static func buildEither(second part: [Region]) -> [Region] { part }
    public static func buildArray(_ parts: [[Region]]) -> [Region] { parts.flatMap { $0 } }
}
