import TouchValues

/// What happens to gestures under way when the regions change.
extension Arbiter {
    /// A gesture carries on if an enabled region of the same name still has one with the same options.
    package func adopt(_ replacement: Layout, cancellingOthersAs reason: CancelReason) {
        var successors: [ObjectIdentifier: Gesture] = [:]
        func successor(of gesture: Gesture) -> Gesture? {
            if let known = successors[ObjectIdentifier(gesture)] { return known }
            guard let region = replacement.index(ofRegion: gesture.label.region, of: gesture.label.owner),
                replacement.regions[region].isEnabled
            else { return nil }
            let equals = replacement.gestures(of: region).filter { $0.spec == gesture.spec }
            let found = equals.first { equal in !successors.values.contains { $0 === equal } } ?? equals.first
            successors[ObjectIdentifier(gesture)] = found
            return found
        }

        for series in openSeries {
            series.claims.removeAll { successor(of: $0.gesture) == nil }
            series.hopefuls = series.hopefuls.compactMap { hopeful in
                var carried = hopeful
                guard let gesture = successor(of: hopeful.gesture) else { return nil }
                carried.gesture = gesture
                return carried
            }
        }
        for run in runs {
            if let gesture = successor(of: run.gesture) { run.gesture = gesture } else { fail(run, .cancelled(reason)) }
        }
        runs.sort { $0.gesture.rank < $1.gesture.rank }

        var carried = Membership(regionCount: replacement.regions.count)
        for number in membership.contacts {
            for region in membership.regions(of: number).map({ layout.regions[$0] }) {
                if let index = replacement.index(ofRegion: region.spec.name, of: region.owner),
                    replacement.regions[index].isEnabled
                {
                    carried.add(number, to: index)
                }
            }
        }
        (layout, membership) = (replacement, carried)
        expireSeries()
        settle()
    }
}
