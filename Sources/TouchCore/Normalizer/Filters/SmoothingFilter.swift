import TouchValues

/// `smoothing`: drops spikes, then runs a low-pass whose cutoff rises with speed (the 1€ filter of Casiez and others).
final class SmoothingFilter: ContactFilter {
    private struct Track {
        /// The last sample that was believed.
        var raw = Contact(position: .zero)
        var time = Instant.zero
        var stepLength = 0.0
        var velocity = Vector.zero
        /// A sudden leap, held back until the next sample shows whether it was real.
        var suspect: Contact?
    }

    /// After this much silence the finger has stopped, and the output catches up with it.
    private static var settlingTime: Interval { .milliseconds(60) }
    /// The cutoff of the filter on the velocity, in hertz.
    private static var velocityCutoff: Double { 4 }

    private let restingCutoff: Double
    /// Hertz added for each point per second.
    private let speedGain: Double
    private let spikeLength: Double
    /// A finger that lifts faster than this is flicking, and its last sample matters more than its jitter.
    private let flickSpeed: Double
    private var tracks = ContactTable<Track>(repeating: Track())

    init(_ strength: FilterSettings.Smoothing, pointsPerMillimetre: Double, next: any ContactSink) {
        restingCutoff = strength == .strong ? 1 : 3
        speedGain = (strength == .strong ? 0.1 : 0.25) / pointsPerMillimetre
        spikeLength = (strength == .strong ? 1.5 : 2) * pointsPerMillimetre
        flickSpeed = 30 * pointsPerMillimetre
        super.init(next: next)
    }

    override func landed(_ number: Int, _ contact: Contact) {
        tracks[number] = Track(raw: contact, time: now)
        land(number, contact)
    }

    override func moved(_ number: Int, _ contact: Contact) {
        var track = tracks[number]
        let step = contact.position - track.raw.position
        let isLeap = step.length > spikeLength && step.length > 3 * track.stepLength
        // A leap is real if the next sample is nearer to it than to where the finger was.
        let isConfirmed = track.suspect.map { (contact.position - $0.position).length < step.length } ?? false
        track.suspect = isLeap && !isConfirmed ? contact : nil
        if track.suspect == nil {
            let elapsed = max((now - track.time).seconds, 1e-4)
            func weight(_ cutoff: Double) -> Double { 1 / (1 + 1 / (2 * .pi * cutoff * elapsed)) }
            track.velocity = track.velocity + (step * (1 / elapsed) - track.velocity) * weight(Self.velocityCutoff)
            var smoothed = contact
            let previous = lastReport(of: number).position
            let cutoff = restingCutoff + speedGain * track.velocity.length
            smoothed.position = previous + (contact.position - previous) * weight(cutoff)
            move(number, smoothed)
            (track.raw, track.time, track.stepLength) = (contact, now, step.length)
        }
        tracks[number] = track
        setTimer(number, to: now + Self.settlingTime)
    }

    override func willLift(_ number: Int) {
        if tracks[number].velocity.length > flickSpeed { move(number, tracks[number].raw) }
    }

    override func timerFired(_ number: Int) {
        tracks[number] = Track(raw: tracks[number].suspect ?? tracks[number].raw, time: now)
        move(number, tracks[number].raw)
    }
}
