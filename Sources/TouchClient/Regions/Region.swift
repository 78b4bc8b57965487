import TouchProtocol

/// Something that takes touches, as a view would: a `Region`, a control, a stack, or a type of your own.
///
///     struct Key: Component {
///         @State private var presses = 0
///         var body: some Component { Button("key") { presses += 1 }.hitSlop(4) }
///     }
@MainActor
public protocol Component {
    /// The type of what it is made of.
    associatedtype Body: Component

    /// What it is made of. It is read each time the content is evaluated.
    @RegionBuilder var body: Body { get }
}

/// One of the library's own components, which has no state and is just its body.
@MainActor
protocol BuiltInComponent {
    var body: Region { get }
}

/// A part of the surface that takes gestures. Later regions lie on top, and children above their parent.
@MainActor
public struct Region: Component {
    /// A component whose body is read only once its place in the tree, and so its state, is known.
    struct Deferred {
        /// The value whose properties may be state.
        var holder: Any?
        var body: (Evaluator.Place) -> [Region]
        /// The modifiers to apply to each region of the body.
        var modifiers: [(inout Region) -> Void] = []
    }

    /// Set if it only stands for a component. It then has nothing else but a `path` and an `id`.
    var deferred: Deferred?
    var name: String?
    /// A button's title, for errors, tests and drawing.
    var title: String?
    /// Its place in the code that lists it and its siblings.
    var path = ""
    /// What `id(_:)` has given it.
    var id: String?
    /// The `id` of what it modifies, by which a loop knows it.
    var contentID: String?
    var isInFile = false
    var isDisabled = false
    /// Whether its own gestures, and whether its descendants', are left out.
    var mutes = (itself: false, descendants: false)
    var spaceNames: [String] = []
    var data: RegionData?

    var placement = Placement()
    var arrangement: Arrangement?
    var role = LayoutRole.ordinary
    var shape: ContentShape?
    /// Whether gestures that are added to it are hit where its child is, as they are after `offset` and `position`.
    var isTransparent = false

    /// Other keys of the region file.
    var settings: [String: JSON] = [:]
    var repetition: JSON?
    var scrolling: Scrolling?
    var snap: JSON?
    var value: Binding<Double>?
    var frameHandlers: [(Frame) -> Void] = []
    var attachments: [Attachment] = []
    var children: [Region] = []

    /// With no `frame`, it fills its parent. It is known by its name, or else by its place in the code and its `id`.
    public init(_ name: String? = nil, @RegionBuilder children: () -> [Region] = { [] }) {
        self.name = name
        self.children = children()
    }

    /// A region of the daemon's file. Its frame, shape and gestures are the file's; handlers hear those of their type.
    ///
    /// `children` come after its own in the file. They fill its grid, and scroll, clip and switch off with it.
    public init(inFile name: String, @RegionBuilder children: () -> [Region] = { [] }) {
        self.init(name, children: children)
        isInFile = true
    }

    init(holder: Any? = nil, body: @escaping (Evaluator.Place) -> [Region]) {
        deferred = Deferred(holder: holder, body: body)
    }

    /// The region itself.
    public var body: Region { return self }
}

extension Array: Component where Element == Region {
    /// The regions themselves.
    public var body: [Region] { return self }
}

extension Component {
    /// It as one region, which may stand for several until the content is evaluated.
    var region: Region {
        if let region = self as? Region ?? (self as? any BuiltInComponent)?.body { return region }
        return Region(holder: self) { _ in body.regions }
    }

    var regions: [Region] { self as? [Region] ?? [region] }

    /// Applies a modifier to each region that it stands for.
    func changing(_ change: @escaping (inout Region) -> Void) -> Region {
        var region = region
        if region.deferred == nil { change(&region) } else { region.deferred?.modifiers.append(change) }
        return region
    }
}
