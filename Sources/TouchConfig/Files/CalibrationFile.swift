import TouchCore
import TouchValues

/// Reads the files of `calibration.d`. Their keys are a surface's keys of the same names.
package enum CalibrationFile {
    static let keys: Keys = ["device", "range", "swap_axes", "invert_x", "invert_y", "calibration"]

    package static func parse(_ bytes: [UInt8], from path: String) throws(Diagnostics) -> SavedCalibration {
        try Document.read(bytes, from: path, ifEmpty: "remove it, or run 'touchd calibrate --save'") { root in
            var saved = SavedCalibration(file: path, match: DeviceMatch(), geometry: GeometrySettings())
            guard let fields = root.fields(keys, of: "a saved calibration") else { return saved }
            if fields["device"] == nil {
                root.report("this calibration has no 'device'; 'touchd devices' prints the line for each panel")
            }
            fields.read("device", into: &saved.match, SurfaceReader.match)
            saved.geometry = SurfaceReader.geometry(from: fields)
            return saved
        }.0
    }
}
