import TouchValues

/// A file of `calibration.d`: what corrects one panel, before its surface's own keys apply.
package struct SavedCalibration: Equatable, Sendable {
    package var file: String
    package var match: DeviceMatch
    /// The calibration. Only its ranges and its orientation count.
    package var geometry: GeometrySettings

    package init(file: String, match: DeviceMatch, geometry: GeometrySettings) {
        (self.file, self.match, self.geometry) = (file, match, geometry)
    }
}

extension [SavedCalibration] {
    /// The last that takes the device, though one that names a `path` goes before those that do not.
    package func best(for device: DeviceDescription) -> SavedCalibration? {
        let matching = filter { $0.match.takes(device, isChosen: true) }
        return matching.last { $0.match.path != nil } ?? matching.last
    }
}
