import TouchValues

/// Tells the two meanings of a `SYN_REPORT` with the value 1 apart.
///
/// The kernel sends one where it splits a long frame, and one after the releases that it makes up when a device is
/// unplugged, inhibited or suspended. Only what follows shows which it was, so the frame is held until then.
package struct SplitFrame {
    private enum Content {
        case nothing, releases, other
    }

    /// The parts of one frame are no further apart than this. Since Linux 5.4 they have the same time.
    private static var gap: Interval { Interval(nanoseconds: 200_000) }
    /// How long a driver may take to send the rest.
    package static var patience: Interval { .milliseconds(20) }

    /// The time of the frame, while it is held.
    package var heldSince: Instant?
    private var content = Content.nothing

    package init() {}

    /// Whether the frame does nothing but let go of keys and slots.
    package var isMadeUpRelease: Bool { content == .releases }

    /// Takes each event of a frame that has not ended in the usual way.
    package mutating func note(_ event: InputEvent) {
        guard content != .other && event.type != .miscellaneous else { return }
        switch (event.type, Axis(event.code)) {
        case (.absolute, .slot): break
        case (.absolute, .trackingID): content = event.value < 0 ? .releases : .other
        case (.absolute, .pressure): if event.value != 0 { content = .other }
        case (.key, _): content = event.value == 0 ? .releases : .other
        default: content = .other
        }
    }

    /// Whether an event at `time` belongs to the frame that was held at `start`.
    package func continues(from start: Instant, at time: Instant) -> Bool {
        time - start <= (isMadeUpRelease ? .zero : Self.gap)
    }
}
