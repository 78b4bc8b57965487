/// Turns the content into plain regions. It gives each component the state of its place, and reads its body.
@MainActor
final class Evaluator {
    /// What is kept for one component, for as long as it stays in the tree.
    @MainActor final class Place {
        /// Whether this is the first evaluation that has the component.
        fileprivate(set) var isNew = true
        /// Its state, by the properties' names.
        var storage: [String: AnyObject] = [:]
        /// What to do once this evaluation is over, and what once the component has gone.
        var afterEvaluation: (() -> Void)?
        var afterRemoval: (() -> Void)?
    }

    private struct Key: Hashable {
        var path: String
        var type: ObjectIdentifier?
    }

    private var places: [Key: Place] = [:]
    private var earlier: [Key: Place] = [:]
    private var actions: [() -> Void] = []
    /// The types that have been found to have no state.
    private var stateless: Set<ObjectIdentifier> = []

    /// Returns the regions, and the handlers to run for what has appeared, changed and gone.
    func evaluate(_ content: [Region]) -> (regions: [Region], actions: [() -> Void]) {
        earlier = places
        places = [:]
        defer {
            earlier = [:]
            actions = []
        }
        let regions = resolve(content, under: "")
        return (regions, earlier.sorted { $0.key.path < $1.key.path }.compactMap(\.value.afterRemoval) + actions)
    }

    /// Replaces each component by its body, and makes each region's `path` unique among its siblings.
    private func resolve(_ regions: [Region], under parent: String) -> [Region] {
        var uses: [String: Int] = [:]
        return regions.flatMap { region -> [Region] in
            var region = region
            let path = region.path + (region.id.map { "=" + $0 } ?? "")
            // Lists that no builder has made, and repeated ids, put several regions in one place.
            let repeats = uses.updateValue(uses[path, default: 0] + 1, forKey: path)
            region.path = path + (repeats.map { "+\($0)" } ?? "")
            guard let deferred = region.deferred else {
                region.children = resolve(
                    region.children, under: parent + (path == Region.framedPath ? "" : region.path + "/"))
                return [region]
            }
            let body = body(of: deferred, at: parent + region.path).placed(under: region.path + ":")
            return resolve(body.map { deferred.modifiers.reduce($0) { $0.changing($1) } }, under: parent)
        }
    }

    private func body(of deferred: Region.Deferred, at path: String) -> [Region] {
        let key = Key(path: path, type: deferred.holder.map { ObjectIdentifier(type(of: $0)) })
        let place = earlier.removeValue(forKey: key) ?? Place()
        places[key] = place
        if let holder = deferred.holder, let type = key.type, !stateless.contains(type) {
            link(holder, to: place)
            if place.storage.isEmpty { stateless.insert(type) }
        }
        let body = deferred.body(place)
        place.isNew = false
        if let action = place.afterEvaluation.take() { actions.append(action) }
        return body
    }

    private func link(_ holder: Any, to place: Place, under prefix: String = "") {
        let mirror = Mirror(reflecting: holder)
        // An object keeps its state itself, and a property with no underscore is one that has been passed in.
        for case (let name?, let property) in mirror.children
        where mirror.displayStyle == .struct && name.hasPrefix("_") {
            (property as? any PlacedState)?.link(to: &place.storage[prefix + name])
            if property is any DynamicProperty { link(property, to: place, under: prefix + name) }
        }
    }
}
