import TouchGeometry
import TouchJSON
import TouchText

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
