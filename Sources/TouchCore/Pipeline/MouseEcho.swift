import TouchValues

/// Keeps one touch one contact on a panel that also reports it on a second node, as an absolute mouse.
///
/// Some such panels speak on the mouse node alone, so that node is muted only once both have reported the same touch.
final class MouseEcho {
    private var isProven = false
    /// The last landing on either node.
    private var last: (isOnMouse: Bool, time: Instant)?

    /// Returns false for a landing that repeats one of the other node's.
    func admits(landingAt time: Instant, onMouse: Bool) -> Bool {
        guard !isProven else { return !onMouse }
        isProven = last.map { $0.isOnMouse != onMouse && time - $0.time <= Thresholds.echoTime } ?? false
        last = (onMouse, time)
        return !isProven
    }
}

extension DeviceDescription {
    /// Whether this is the node on which the touchscreen `panel` acts as a mouse.
    func isMouseNode(of panel: DeviceDescription) -> Bool {
        /// The two may be different interfaces of one USB device, whose ports differ after the last dot.
        func usbPort(_ device: DeviceDescription) -> Substring? {
            device.port.map { $0[..<($0.lastIndex(of: ".") ?? $0.endIndex)] }
        }
        let isPanel = panel.kind == .touchscreen && !panel.actsAsMouse && !panel.isPenOnly
        return actsAsMouse && isPanel && (vendor, product) == (panel.vendor, panel.product)
            && usbPort(self) == usbPort(panel)
    }

    private var actsAsMouse: Bool { udevKind == nil && contactProtocol == .single && has(Key.left) && !has(Key.pen) }
}
