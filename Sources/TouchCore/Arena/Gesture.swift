import TouchValues

/// A gesture of a placed region. It stays the same object for as long as the region has one with its options.
package final class Gesture {
    package let spec: GestureSpec
    package let region: Region
    /// Whether it can hold contacts, and lose them to others.
    package let competes: Bool
    /// Whether each run has one contact, and ignores the others.
    let followsOneContact: Bool
    /// Whether a run may take a contact that lands after its first.
    let mayTakeMore: Bool
    package let traits: Traits
    let label: GestureLabel
    /// Its type's place among all types.
    let typeIndex: Int
    /// The lower settles a tie. Rivals share a contact, so their regions differ in depth or are the same.
    package private(set) var rank = 0
    /// Its place in its region's list, and for each place whether `with` joins the two. The latter is usually empty.
    private var position = 0
    var companions: [Bool] = []
    var isRemoved = false
    /// The value that it changes, if it is a control that has one.
    var value: ControlValue?

    /// The run that keeps it from being armed again. One that waits with a final claim, or for a next press, does not.
    var currentRun: Run?
    /// The last of its runs that went on to a further press.
    var continuedRun: Run?

    init(_ spec: GestureSpec, of region: Region, surface: String, device: String) {
        (self.spec, self.region, traits) = (spec, region, spec.options.traits)
        competes = spec.priority != .simultaneous && !traits.isObserver
        followsOneContact = spec.isMultitouch || traits.isObserver || traits.isControl
        mayTakeMore = !followsOneContact || traits.pressCount ?? 1 > 1
        typeIndex = GestureType.allCases.firstIndex(of: spec.type) ?? 0
        label = GestureLabel(
            type: spec.type, region: region.spec.name, gesture: spec.name, surface: surface, device: device,
            owner: region.owner, isAnnounced: traits.isAnnounced)
    }

    var isCriticalButton: Bool { traits.isButton && region.isCritical }
    /// Whether it hears at once of a contact that may be half of a split thumb.
    var hearsSplitThumbs: Bool { traits.isObserver || (traits.isButton && !competes) }
    var presses: Int { traits.pressCount ?? 1 }

    /// `high` gestures come outermost first, then `normal` ones innermost first, and within a region as listed.
    func rank(at position: Int) {
        let tier = spec.priority == .high ? region.depth : (spec.priority == .normal ? 256 : 512) - region.depth
        rank = tier << 20 + position
        self.position = position
    }

    /// Whether the two exclude each other once they share a contact.
    package func rivals(_ other: Gesture) -> Bool {
        guard competes && other.competes else { return false }
        guard region === other.region else { return true }
        let areCompanions = traits.companion == other.spec.type || other.traits.companion == spec.type
        return !areCompanions && !goes(with: other) && !leads(other) && !other.leads(self)
    }

    /// Whether one of the two names the other in its `with`.
    func goes(with other: Gesture) -> Bool {
        other.position < companions.count && region === other.region && companions[other.position]
    }

    func leads(_ other: Gesture) -> Bool { traits.canLead && other.spec.leader == spec.name }

    /// Whether `other`, if it is of the same type, has to wait for this one. More presses come before rank.
    package func goesBefore(_ other: Gesture) -> Bool { (other.presses, rank) < (presses, other.rank) }
}

extension [Gesture] {
    /// Resolves the `with` of one region's gestures.
    func joinCompanions() {
        let hasAny = contains { !$0.spec.companions.isEmpty }
        for gesture in self { gesture.companions = [Bool](repeating: false, count: hasAny ? count : 0) }
        guard hasAny else { return }
        let places = Dictionary(grouping: indices) { self[$0].spec.name }
        for (own, gesture) in enumerated() {
            for other in gesture.spec.companions.flatMap({ places[$0] ?? [] }) {
                gesture.companions[other] = true
                self[other].companions[own] = true
            }
        }
    }
}
