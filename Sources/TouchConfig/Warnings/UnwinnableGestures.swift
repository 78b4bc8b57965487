import TouchCore
import TouchValues

extension Layout {
    /// Gestures that a rival always beats.
    var unwinnableGestures: [Diagnostic] {
        // Enough for any real region, and it keeps a generated file from taking for ever.
        let limit = 32
        return regions.indices.filter { regions[$0].spec.gestures.count <= limit }.flatMap { index in
            let around = lineage(of: index).filter { regions[$0].spec.gestures.count <= limit }.flatMap(gestures)
            let rivals = around.prefix(limit).filter { $0.spec.leader == nil && $0.competes }
            return gestures(of: index).compactMap { gesture -> Diagnostic? in
                guard let winner = rivals.first(where: { alwaysBeats($0, gesture, among: rivals) }) else { return nil }
                return .warning(
                    "\(gesture.spec.name.quoted) can never win: \(winner.spec.name.quoted) of "
                        + "\(regions[winner.region].spec.name.quoted) (line \(winner.spec.mark.line)) always comes first; "
                        + "change their order or options, or make one 'priority: simultaneous'", at: gesture.spec.mark)
            }
        }
    }

    private func alwaysBeats(_ rival: Gesture, _ gesture: Gesture, among others: [Gesture]) -> Bool {
        let (mine, theirs) = (gesture.spec, rival.spec)
        // A rival further out also counts fingers that are outside this region, but one finger alone is the common case.
        guard
            rival !== gesture && rival.rivals(gesture) && mine.leader == nil
                && (theirs.isMultitouch || !mine.isMultitouch),
            theirs.fingers.lowerBound <= mine.fingers.lowerBound && theirs.fingers.upperBound >= mine.fingers.upperBound
        else { return false }
        func isWithin(_ small: Length, _ large: Length) -> Bool { metrics.points(small) <= metrics.points(large) }

        if theirs.options.type != mine.options.type {
            guard let drag = theirs.options as? DragOptions, drag.axis == .any,
                !others.contains(where: { $0.spec.options is DragOptions && $0.goesBefore(rival) })
            else { return false }
            let swipe = mine.options as? SwipeOptions
            return drag.minDistance.amount == 0 || (swipe.map { isWithin(drag.minDistance, $0.minDistance) } ?? false)
        }
        guard rival.goesBefore(gesture) else { return false }
        switch (theirs.options, mine.options) {
        case (let first as TapOptions, let second as TapOptions):
            return first.count == second.count && isWithin(second.maxDistance, first.maxDistance)
                && second.maxDuration <= first.maxDuration && second.maxInterval <= first.maxInterval
                && isWithin(second.maxSpread, first.maxSpread)
        case (let first as LongPressOptions, let second as LongPressOptions):
            return first.minDuration <= second.minDuration && isWithin(second.maxDistance, first.maxDistance)
        case (let first as DragOptions, let second as DragOptions):
            return first.axis == .any || first == second
        case (let first as SwipeOptions, let second as SwipeOptions):
            return second.directions.isSubset(of: first.directions) && first.hasDiagonals == second.hasDiagonals
                && second.maxDuration <= first.maxDuration
                && isWithin(first.minDistance, second.minDistance)
        default:
            return true
        }
    }
}
