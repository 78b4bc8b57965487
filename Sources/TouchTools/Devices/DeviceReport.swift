import TouchCore
import TouchDevices
import TouchSystem
import TouchValues

/// What can be found out about one event node.
package struct DeviceReport {
    let node: DeviceNode
    /// The open device, or nil if it has no touch axes or cannot be opened.
    let device: EventDevice?
    let openingError: SystemError?
    let description: DeviceDescription
    let surface: SurfaceSpec?
    let calibration: SavedCalibration?
    /// The surface that would take it, if that had no touchscreen.
    private let plainSurface: SurfaceSpec?

    /// `screens` names the surfaces that have a touchscreen.
    init(_ node: DeviceNode, _ configuration: Configuration, screens: Set<String> = []) {
        let sysfsDescription = node.sysfsDescription
        let opened =
            sysfsDescription.contactProtocol == nil ? nil : Result { () throws(SystemError) in try EventDevice(node) }
        self.node = node
        device = try? opened?.get()
        openingError = if case .failure(let error) = opened { error } else { nil }
        description = device?.description ?? sysfsDescription
        surface = node.isOurs ? nil : configuration.surface(for: description, isChosen: false, screens: screens)
        plainSurface = configuration.surface(for: description, isChosen: false)
        calibration = configuration.calibrations.best(for: description)
    }

    static func all(_ configuration: Configuration) -> [DeviceReport] {
        let nodes = Udev().nodes()
        let screens = nodes.map(\.sysfsDescription).filter { $0.kind == .touchscreen }
            .compactMap { configuration.surface(for: $0, isChosen: false)?.name }
        return nodes.map { DeviceReport($0, configuration, screens: Set(screens)) }
    }

    var isTouchDevice: Bool { description.contactProtocol != nil && !node.isOurs }
    var projection: Projection? {
        device.map {
            Projection($0.description, surface?.settings.geometry ?? GeometrySettings(), saved: calibration?.geometry)
        }
    }

    /// Why no surface takes the device, or nil if one does.
    var whyUnused: String? {
        if let original = node.original { return "it is touchd's twin of \(original.printable)" }
        if node.isOurs { return "'touchd exec' has made it" }
        guard description.contactProtocol != nil else { return "it has no touch axes" }
        guard surface == nil else { return nil }
        if let plainSurface { return plainSurface.strayPadAdvice }
        return description.udevKind == nil
            ? "udev does not call it a touchscreen or a touchpad, so a surface must name it"
            : "no surface's 'device' matches it"
    }

    /// The device that a command is to read: the one named, or else the only one that it could be.
    static func choose(_ path: String?, _ configuration: Configuration)
        throws(CommandError) -> EventDevice
    {
        var node = path.flatMap(Udev().node(at:))
        if path == nil {
            let touchable = all(configuration).filter(\.isTouchDevice)
            let likely = touchable.filter { $0.surface != nil }
            let candidates = likely.isEmpty ? touchable : likely
            guard candidates.count <= 1 else {
                throw .failure(
                    "there are several touch devices; name one: "
                        + candidates.map { "\($0.node.path) (\($0.node.name.quoted))" }.listed())
            }
            node = candidates.first?.node
        }
        guard let node else {
            throw .failure("there is no \(path?.printable ?? "touch device"); 'touchd devices' lists what is there")
        }
        return try orFail { () throws(Failure) in try EventDevice.withTouchAxes(node) }
    }

    /// The kernel does not say who has a grab, only who has the node open.
    static func holders(of node: DeviceNode) -> String {
        let names = readers(of: node).map { "\($0.name.printable) (pid \($0.id))" }
        return names.isEmpty ? "another program" : names.listed()
    }

    /// The other processes that have it open, as far as this user may see.
    static func readers(of node: DeviceNode) -> [(name: String, id: String)] {
        let others = Files.names(in: "/proc").filter { process in
            Int32(process).map { $0 != ThisProcess.id } ?? false
                && Files.names(in: "/proc/\(process)/fd").contains {
                    Files.linkTarget(of: "/proc/\(process)/fd/\($0)") == node.path
                }
        }
        return others.map { ((Files.text(of: "/proc/\($0)/comm") ?? "").trimmed, $0) }
    }
}
