/// A change to a component that can be used again, and can have state, like SwiftUI's `ViewModifier`.
@MainActor
public protocol ComponentModifier {
    /// The type of what it makes.
    associatedtype Body: Component
    /// The component that it is applied to.
    typealias Content = Region

    /// What takes the component's place.
    @RegionBuilder func body(content: Content) -> Body
}

extension Component {
    /// Applies a modifier of your own.
    public func modifier(_ modifier: some ComponentModifier) -> Region {
        deferring(holder: modifier) { content, _ in modifier.body(content: content).regions }
    }

    /// Calls `action` after the first evaluation that has this component. The content is then evaluated again.
    public func onAppear(perform action: @escaping () -> Void) -> Region {
        deferring { content, place in
            if place.isNew { place.afterEvaluation = action }
            return [content]
        }
    }

    /// Calls `action` after the first evaluation that no longer has this component.
    public func onDisappear(perform action: @escaping () -> Void) -> Region {
        deferring { content, place in
            place.afterRemoval = action
            return [content]
        }
    }

    /// Calls `action` with the old and the new value after each evaluation in which `value` has changed.
    public func onChange<Value: Equatable>(
        of value: Value, initial: Bool = false, _ action: @escaping (Value, Value) -> Void
    ) -> Region {
        deferring { content, place in
            let old = (place.storage.updateValue(StateCell(value), forKey: "value") as? StateCell<Value>)?
                .untrackedValue
            if old.map({ $0 != value }) ?? initial { place.afterEvaluation = { action(old ?? value, value) } }
            return [content]
        }
    }

    /// Calls `action` after each evaluation in which `value` has changed.
    public func onChange(of value: some Equatable, initial: Bool = false, _ action: @escaping () -> Void) -> Region {
        onChange(of: value, initial: initial) { _, _ in action() }
    }

    /// Calls `action` with the new value after each evaluation in which `value` has changed.
    public func onChange<Value: Equatable>(of value: Value, perform action: @escaping (Value) -> Void) -> Region {
        onChange(of: value) { _, new in action(new) }
    }

    private func deferring(holder: Any? = nil, _ body: @escaping (Region, Evaluator.Place) -> [Region]) -> Region {
        let content = region
        if holder == nil && (content.deferred?.holder is Group || content.deferred?.holder is ForEach) {
            return content.changing { part in
                let path = part.path
                part = part.deferring(body)
                part.path = path
            }
        }
        var outer = Region(holder: holder) { place in body(content, place) }
        outer.contentID = content.id ?? content.contentID
        return outer
    }
}

/// Content that depends on the room that it is given. It fills its parent, and has no content until it has been placed.
public struct GeometryReader: Component {
    private let content: (GeometryProxy) -> [Region]
    @State private var placed: Frame?

    /// Evaluates `content` with the frame that the daemon gives it.
    public init(@RegionBuilder content: @escaping (GeometryProxy) -> [Region]) { self.content = content }

    /// A region with no gesture.
    public var body: some Component {
        Region { placed.map { content(GeometryProxy(placed: $0)) } ?? [] }.onFrameChange { placed = $0 }
    }
}

/// The room that a `GeometryReader` has.
public struct GeometryProxy: Sendable {
    /// The spaces in which it knows its frame.
    public enum Space: Sendable {
        /// Its own.
        case local
        /// The surface's, before any scrolling.
        case global
    }

    fileprivate let placed: Frame

    /// Its size.
    public var size: Size { placed.size }

    /// Its frame.
    public func frame(in space: Space) -> Frame { space == .local ? Frame(origin: .zero, size: size) : placed }
}
