import TouchProtocol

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
