import TouchProtocol

/// Something that takes touches, as a view would: a `Region`, a control, a stack, or a type of your own.
///
///     struct Key: Component {
///         let digit: Int
///         var body: some Component { Button("\(digit)") { print(digit) }.hitSlop(4) }
///     }
@MainActor
public protocol Component {
    /// The type of what it is made of.
    associatedtype Body: Component

    /// What it is made of. It is read each time the content is evaluated.
    var body: Body { get }
}

/// A part of the surface that takes gestures. Later regions lie on top, and children above their parent.
@MainActor
public struct Region: Component {
    var name: String?
    /// A button's, for errors and tests.
    var title: String?
    /// Its place in the code that lists it and its siblings.
    var path = ""
    /// What `id(_:)` has given it.
    var id: String?
    var isInFile = false
    var isDisabled = false
    var spaceNames: [String] = []
    var placement = Placement()
    var arrangement: Arrangement?
    /// Other keys of the region file.
    var settings: [String: JSON] = [:]
    var repetition: JSON?
    var scrolls = false
    var scrollOffset: Binding<Point>?
    var frameHandlers: [@MainActor (Frame) -> Void] = []
    var attachments: [Attachment] = []
    var children: [Region] = []

    /// With no `frame`, it fills its parent. It is known by its name, or else by its place in the code and its `id`.
    public init(_ name: String? = nil, @RegionBuilder children: () -> [Region] = { [] }) {
        self.name = name
        self.children = children()
    }

    /// A region of the daemon's file. Its frame, shape and gestures are the file's; handlers hear those of their type.
    public init(inFile name: String) { (self.name, isInFile) = (name, true) }

    init(title: String?) { self.title = title }

    /// The region itself.
    public var body: Region { self }
}

extension Component {
    var region: Region { self as? Region ?? body.region }

    func changing(_ change: (inout Region) -> Void) -> Region {
        var region = region
        change(&region)
        return region
    }
}
