import TouchCore
import TouchDevices
import TouchValues

/// Looks at whether a `click` binding lands under the finger, which it does by default only on one upright screen.
struct ClickCheck {
    let settings: DesktopSettings
    /// The desktop's outputs, or nil if they are not known.
    let outputs: [DesktopOutput]?

    /// `seen` is the device as the desktop gets it, which may be its twin.
    func finding(for binding: Binding, in file: String, on report: DeviceReport, seen: DeviceDescription) -> Finding? {
        guard let surface = report.surface else { return nil }
        let place = "\(file.printable):\(binding.line)"
        let orientation = surface.settings.geometry.orientation ?? Orientation()
        let mapping = settings.output(of: seen) ?? settings.output(of: report.description)
        var turnOnly = Orientation()
        turnOnly.quarterTurns = orientation.quarterTurns
        // A surface that is calibrated or mirrored has been made to match the picture.
        let isFitted = orientation != turnOnly || report.calibration != nil

        if let outputs, let output = outputs.first(where: { $0.name == mapping?.value }),
            let turns = output.quarterTurns
        {
            let wanted = Self.placement(
                on: output, among: outputs, turns: isFitted ? 0 : turns - orientation.quarterTurns)
            if !binding.placement(of: surface.name).isLike(wanted) {
                return Finding(
                    level: .warning, topic: "bindings",
                    message:
                        "\(place): its click lands away from the finger, since \(report.node.id) is on \(output.name.quoted), "
                        + "which is turned or is one of several screens",
                    fix: "write 'desktop: \(wanted.text)' at the top of the file")
            }
        }
        let isOutputKnown = outputs?.contains { $0.name == mapping?.value && $0.quarterTurns != nil } == true
        let causes = [
            !isOutputKnown && outputs?.count ?? DesktopOutput.connectedCount > 1 ? "there are several screens" : nil,
            isOutputKnown ? nil : mapping.map { "\($0.place) turns touches with their screen" },
            isFitted || orientation != Orientation()
                ? nil : settings.corrections(of: seen).first.map { "\($0) turns or calibrates touches" },
        ]
        guard binding.placements.isEmpty, let cause = causes.compactMap({ $0 }).first else { return nil }
        return Finding(
            level: .warning, topic: "bindings",
            message: "\(place): its click may land away from the finger, since \(cause)",
            fix: "say how the surface lies on the desktop, with the key 'desktop'; see 'man touchd-bindings'")
    }

    static func placement(on output: DesktopOutput, among outputs: [DesktopOutput], turns: Int) -> DesktopPlacement {
        let whole = outputs.reduce(output.frame) { $0.union($1.frame) }
        var placement = DesktopPlacement()
        placement.size = whole.size
        placement.frame = Rect(origin: .zero + (output.frame.min - whole.min), size: output.frame.size)
        placement.quarterTurns = turns & 3
        return placement
    }
}

extension DesktopPlacement {
    fileprivate func isLike(_ other: DesktopPlacement) -> Bool {
        [UnitPoint(x: 0, y: 0), UnitPoint(x: 1, y: 1)].allSatisfy { corner in
            let (own, others) = (onDesktop(corner), other.onDesktop(corner))
            return abs(own.x - others.x) + abs(own.y - others.y) < 0.005
        }
    }
}
