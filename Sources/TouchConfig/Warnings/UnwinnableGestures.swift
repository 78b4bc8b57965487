import TouchCore
import TouchValues

extension Layout {
    /// Gestures that a rival always beats.
    var unwinnableGestures: [Diagnostic] {
        // Enough for any real region, and it keeps a generated file from taking for ever.
        let limit = 32
        return regions.filter { $0.spec.gestures.count <= limit }.flatMap { region in
            let around = sequence(first: region, next: \.listeningParent).filter { $0.spec.gestures.count <= limit }
                .flatMap(gestures)
            let rivals = around.prefix(limit).filter { $0.spec.leader == nil && $0.competes }
            return gestures(of: region).compactMap { gesture -> Diagnostic? in
                guard let winner = rivals.first(where: { alwaysBeats($0, gesture, among: rivals) }) else { return nil }
                return .warning(
                    "\(gesture.spec.name.quoted) can never win: \(winner.spec.name.quoted) of "
                        + "\(winner.region.spec.name.quoted) (line \(winner.spec.mark.line)) always comes first; "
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
        // An outer press is not armed under an inner one.
        if rival.traits.isInnermostOnly && theirs.type == mine.type && rival.region !== gesture.region { return false }
        let isUnhindered =
            theirs.type == mine.type
            ? rival.goesBefore(gesture) : !others.contains { $0.spec.type == theirs.type && $0.goesBefore(rival) }
        return isUnhindered
            && theirs.options.alwaysBeats(mine.options, hasBetterRank: rival.rank < gesture.rank, metrics)
    }
}
