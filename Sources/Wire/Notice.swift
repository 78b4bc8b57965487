import GestureEvents
import TouchGeometry
import TouchJSON
import TouchText

package enum Release {
    package static let version = "0.1.0"
    package static let protocolVersion = 1
}

/// A line that is not a gesture event, and that clients may filter by its type.
package struct Notice {
    package enum Kind: String, CaseIterable {
        case deviceAdded = "device_added"
        case deviceRemoved = "device_removed"
        case idle, wake
        case regionsChanged = "regions_changed"
        case error
    }

    package let kind: Kind
    private let fields: JSON

    package init(_ kind: Kind, _ fields: JSON = [:]) {
        self.kind = kind
        self.fields = fields
    }

    package static func error(code: String, _ diagnostic: Diagnostic, in file: String) -> Notice {
        Notice(
            .error,
            [
                "code": JSON(code), "message": JSON(diagnostic.message), "file": JSON(file),
                "line": JSON(diagnostic.mark.line), "column": JSON(diagnostic.mark.column),
            ])
    }

    package func json(at time: Instant) -> JSON {
        ["type": JSON(kind.rawValue)] + fields + ["time": JSON(time.seconds)]
    }
}

/// Where all events go: the socket, standard output, or a test's log.
package protocol EventOutput: GestureSink {
    func send(_ notice: Notice, at time: Instant)
    /// Asked whenever a contact comes or goes.
    var wantsContacts: Bool { get }
    /// For pictures: every contact, whether or not a gesture reports it.
    func show(_ frame: borrowing ContactFrame, down: ContactSet, on device: String)
}

extension EventOutput {
    package var wantsContacts: Bool { false }
    package func show(_ frame: borrowing ContactFrame, down: ContactSet, on device: String) {}
}

extension JSON {
    package init(_ point: SurfacePoint) { self = ["x": JSON(points: point.x), "y": JSON(points: point.y)] }

    package init(_ size: Size?) {
        self = size.map { ["width": JSON(points: $0.width), "height": JSON(points: $0.height)] } ?? .null
    }
}

extension ByteBuffer {
    package mutating func append(line json: JSON) {
        append(json: json)
        append("\n")
    }
}
