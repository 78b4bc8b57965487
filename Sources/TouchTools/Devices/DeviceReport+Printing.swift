import TouchCore
import TouchDevices
import TouchProtocol
import TouchValues

/// `touchd devices`
extension DeviceReport {
    package static func printAll(_ configuration: Configuration, asJSON: Bool) throws(CommandError) {
        let reports = DeviceReport.all(configuration)
        func snippet(_ report: DeviceReport) -> String {
            report.description.matchSnippet(
                byPort: reports.count { $0.isTouchDevice && $0.description.name == report.description.name } > 1)
        }
        if asJSON {
            return try Console.write(json: .array(reports.map { $0.json(snippet: snippet($0)) }))
        }
        let touchable = reports.filter(\.isTouchDevice).map { $0.text(snippet: snippet($0)) }
        let others = reports.filter { !$0.isTouchDevice }.map {
            "\($0.node.path.column(19)) \($0.description.name.quoted): not used: \($0.whyUnused ?? "")\n"
        }
        let none =
            "No touch device is found. Check the cable and the driver ('sudo dmesg'), then run 'touchd doctor'.\n"
        try Console.write(
            ((touchable.isEmpty ? [none] : touchable) + (others.isEmpty ? [] : [others.joined()])).joined(
                separator: "\n"))
    }

    private func text(snippet: String) -> String {
        func range(_ axis: AxisInfo) -> String {
            "\(axis.min) to \(axis.max)" + (axis.resolution > 0 ? " (\(axis.resolution) per mm)" : "")
        }
        let slots = device?.description.axes[.slot].map { ", \(Int($0.max) + 1) slots" } ?? ""
        var rows = [
            (
                "used",
                surface.map { Console.tint("yes", .green) + ", by surface \($0.name.quoted)" } ?? Console.tint(
                    "no", .yellow) + ": \(whyUnused ?? "")"
            ),
            ("kind", "\(description.kind.rawValue), protocol \(description.contactProtocol?.rawValue ?? "")\(slots)"),
            (
                "ids",
                "vendor \(description.vendor.hex(width: 4)), product \(description.product.hex(width: 4))"
                    + (description.port.map { ", port \($0.printable)" } ?? "")
            ),
        ]
        if let projection {
            let (axes, size) = (description.positionAxes, projection.metrics.size)
            let physical =
                projection.physicalSize.map { "\($0.width.whole) x \($0.height.whole) mm" } ?? "physical size unknown"
            rows += [
                ("range", "x \(range(axes.x)), y \(range(axes.y))"),
                ("size", "\(size.width.brief) x \(size.height.brief) points, \(physical)"),
            ]
        }
        if let matrix = description.udev[DeviceDescription.calibrationProperty] {
            rows.append(("matrix", "\(matrix.printable), from udev"))
        }
        if let openingError { rows.append(("problem", node.advice(on: openingError))) }
        return Console.tint("\(node.path.column(19)) \(description.name.quoted)", .bold) + "\n"
            + (rows + [("paste", snippet)]).map { "  \($0.column(8)) \($1)\n" }.joined()
    }

    private func json(snippet: String) -> JSON {
        let basics: JSON = [
            "device": JSON(node.id), "path": JSON(node.path), "name": JSON(description.name),
            "vendor": JSON(description.vendor.hex(width: 4)),
            "product": JSON(description.product.hex(width: 4)), "port": JSON(description.port),
            "used": .bool(surface != nil),
            "surface": JSON(surface?.name), "reason": JSON(whyUnused), "error": JSON(openingError.map(node.advice)),
        ]
        guard isTouchDevice else { return basics }
        func range(_ axis: AxisInfo) -> JSON {
            ["min": JSON(axis.min), "max": JSON(axis.max), "resolution": JSON(axis.resolution)]
        }
        return basics + [
            "kind": JSON(description.kind.rawValue), "protocol": JSON(description.contactProtocol?.rawValue),
            "range": device == nil
                ? .null : ["x": range(description.positionAxes.x), "y": range(description.positionAxes.y)],
            "size": JSON(projection?.metrics.size), "physical_size": JSON(projection?.physicalSize),
            "snippet": JSON(snippet),
        ]
    }
}
