import TouchValues

package struct TouchOptions: GestureOptions {
    package enum Outside: String, CaseIterable, Sendable {
        case cancel, track, ignore
    }

    package var outside = Outside.cancel

    package init() {}

    package var type: GestureType { .touch }

    package func recognizer(for region: Region, _ metrics: SurfaceMetrics) -> any Recognizer {
        TouchRecognizer(outside: outside, shape: region.shape, slop: region.slop)
    }
}

/// Reports one contact as it is.
private final class TouchRecognizer: Recognizer {
    let traits = Traits(lifecycle: .observing)
    private let outside: TouchOptions.Outside
    private let shape: Shape
    private let slop: Double

    init(outside: TouchOptions.Outside, shape: Shape, slop: Double) {
        self.outside = outside
        self.shape = shape
        self.slop = slop
    }

    func judge(_ stimulus: Stimulus, _ run: Run, at time: Instant) -> Verdict {
        switch (stimulus, outside) {
        case (.landed, _), (.timer, _): .undecided
        case (.moved, .track): .changed
        case (.moved, .cancel): isInside(run) || !run.hasJustTravelled ? .changed : .failed(.outside)
        case (.moved, .ignore): isInside(run) ? .changed : .undecided
        case (.lifted, .track), (.lifted, .cancel): .ended
        case (.lifted, .ignore): isInside(run) ? .ended : .failed(.outside)
        }
    }

    func report(_ run: Run, at time: Instant) -> Report {
        let contact = run.firstContact
        return Report(
            position: contact.position,
            details: .touch(isInside: isInside(run), tool: contact.tool, pressure: contact.pressure))
    }

    @inline(__always) private func isInside(_ run: Run) -> Bool {
        let position = run.firstContact.position
        return slop > 0 ? !shape.distance(to: position).exceeds(slop) : shape.contains(position)
    }
}
