/// A region that is to be drawn, as it is at one moment.
public struct VisibleRegion: Sendable {
    /// Its name. A region that was given none is named after its place in the code.
    public let name: String
    /// A button's title.
    public let title: String?
    /// Its `data`.
    public let data: RegionData
    /// Where it lies on the surface, after scrolling.
    public let frame: Frame
    /// The rectangle to clip its drawing to, or nil if no ancestor clips.
    public let clip: Frame?
    /// Its shape's type, as in the region file.
    public let shape: String
    /// The radius of a `rounded_rect`'s corners.
    public let cornerRadius: Double?
    /// The corners of a shape that is a polygon, or is scaled or offset, after scrolling.
    public let outline: [Point]?
    /// Whether a finger is inside its button, or has its slider or dial.
    public let isPressed: Bool
    /// How far it has scrolled its children, if it scrolls.
    public let offset: Point?
    /// Its value, if it has one.
    public let value: Double?
    /// How far along its range that is, from 0 to 1.
    public let fraction: Double?
    /// Where its slider's thumb lies.
    public let thumbFrame: Frame?
    /// Where its dial points, clockwise from the top.
    public let angle: Angle?
}
