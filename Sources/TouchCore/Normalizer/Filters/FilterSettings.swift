import TouchValues

/// What a surface does about a device that lies. All but `stuckAfter` is off by default.
package struct FilterSettings: Equatable, Sendable {
    package enum Smoothing: String, CaseIterable, Sendable {
        case none, light, strong
    }

    package var minContact = Interval.zero
    package var debounce = Interval.zero
    package var minPressure: Int32?
    package var palmSize: Int32?
    package var trimFirst = 0
    package var trimLast = 0
    package var smoothing = Smoothing.none
    package var stuckAfter = Thresholds.longestRest
    package var hasPenPriority = false

    package init() {}

    /// The filters that are on, in the order in which a frame passes them on its way to `sink`.
    func chain(to sink: any ContactSink, pointsPerMillimetre: Double) -> [ContactFilter] {
        var chain: [ContactFilter] = []
        var next: any ContactSink { chain.first ?? sink }
        if minContact > .zero || debounce > .zero {
            chain.insert(BounceFilter(self, pointsPerMillimetre: pointsPerMillimetre, next: next), at: 0)
        }
        if smoothing != .none {
            chain.insert(SmoothingFilter(smoothing, pointsPerMillimetre: pointsPerMillimetre, next: next), at: 0)
        }
        if trimFirst > 0 || trimLast > 0 {
            chain.insert(
                TrimFilter(first: trimFirst, last: trimLast, pointsPerMillimetre: pointsPerMillimetre, next: next),
                at: 0)
        }
        return chain
    }
}
