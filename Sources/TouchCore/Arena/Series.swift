import TouchValues

/// Successive taps that rivals with different counts are still deciding how to share.
final class Series {
    /// One tap, as one of the gestures that would have it saw it.
    struct Claim {
        var step: Int
        var gesture: Gesture
        var report: Report
        var fingers: Int
        var landedAt: Instant
        var liftedAt: Instant
    }

    /// A gesture that has had every tap so far, and wants more.
    struct Hopeful {
        var gesture: Gesture
        var deadline: Instant
        /// Where the first tap was, and with how many fingers.
        var start: SurfacePoint
        var fingers: Int
        /// Its attempt at the next tap.
        var run: Run?
        /// The next tap's fingers, while there are too few to arm it.
        var gathered = ContactSet()
    }

    var claims: [Claim] = []
    var hopefuls: [Hopeful] = []
    var length = 0

    var deadline: Instant { hopefuls.reduce(.never) { min($0, $1.deadline) } }

    /// Hands the taps out in order, each time to the highest count that fits.
    func handOut(to receive: (Claim) -> Void) {
        var step = 0
        while step < length {
            var best: Claim?
            for claim in claims where claim.step == step && fits(claim) {
                if best.map({ claim.gesture.goesBefore($0.gesture) }) ?? true { best = claim }
            }
            if let best { receive(best) }
            step += best?.gesture.traits.repetition?.count ?? 1
        }
    }

    func reset() {
        claims.removeAll(keepingCapacity: true)
        hopefuls.removeAll(keepingCapacity: true)
        length = 0
    }

    /// Whether the taps from this one on make up its gesture's count, within that gesture's own limits.
    private func fits(_ first: Claim) -> Bool {
        guard let repetition = first.gesture.traits.repetition, let start = claims.first else { return false }
        var previous = first
        for step in first.step + 1..<first.step + max(repetition.count, 1) {
            guard let next = claims.first(where: { $0.step == step && $0.gesture === first.gesture }) else {
                return false
            }
            let position = next.report.position
            let spread = min((position - first.report.position).length, (position - start.report.position).length)
            if next.landedAt - previous.liftedAt > repetition.maxInterval || spread.exceeds(repetition.maxSpread) {
                return false
            }
            previous = next
        }
        return true
    }
}
