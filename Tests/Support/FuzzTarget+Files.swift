import Foundation
import TouchConfig
import TouchCore
import TouchDaemon
import TouchProtocol
import TouchSystem
import TouchTools
import TouchValues

/// Each file that is accepted is also put to use, since that is where a strange value would trap.
extension FuzzTarget {
    private static let lines = [
        #"{"type":"idle","surface":"main","time":1}"#,
        #"{"type":"tap","phase":"ended","region":"a","gesture":"tap","id":1,"time":2,"fingers":1,"count":2}"#,
        #"{"type":"drag","phase":"began","region":"a","gesture":"drag","id":2,"time":3,"translation":{"x":0,"y":9}}"#,
        #"{"type":"drag","phase":"changed","region":"a","gesture":"drag","id":2,"time":4,"translation":{"x":1e9,"y":-9}}"#,
        #"{"type":"press","phase":"changed","region":"b","gesture":"press","id":3,"time":5,"repeats":7}"#,
    ]

    static func use(regionFile bytes: [UInt8], _ log: EventLog) {
        guard let (configuration, _) = try? RegionFile.parse(bytes) else { return }
        _ = configuration.layoutWarnings
        touch(Engine(configuration, output: log, log: PipelineLog(explain: { _ in })))
    }

    static func use(bindings bytes: [UInt8]) {
        let keys = KeyNames([("KEY_LEFTCTRL", 29), ("KEY_F5", 63), ("KEY_LEFT", 105), ("KEY_POWER", 116)])
        for var binding in (try? BindingsFile.parse(bytes, keys: keys).0) ?? [] {
            for event in lines.compactMap({ try? JSONParser.parse(Array($0.utf8)) }) {
                _ = binding.firings(for: event)
            }
        }
    }

    /// The bytes are tried as a saved calibration, as X's and as tslib's.
    static func use(calibration bytes: [UInt8], _ log: EventLog) {
        var configuration = configurations[bytes.count % configurations.count]
        let text = TextDecoder.text(of: bytes)
        let pointercal = try? Pointercal(text, size: nil)
        _ = pointercal?.scaleWarning(for: panel)
        let xorg = try? XorgCalibration(text, for: panel).calibration(of: panel, size: nil)
        if let converted = try? xorg ?? pointercal?.calibration(of: panel) {
            _ = try? converted.libinputMatrix(for: panel)
            _ = try? converted.preceding(configuration.surfaces[0].settings.geometry, on: panel).settings()
        }
        guard let saved = try? CalibrationFile.parse(bytes, from: "panel.yaml") else { return }
        configuration.calibrations = [saved]
        touch(Engine(configuration, output: log))
    }

    static func read(mqttFile bytes: [UInt8]) -> [String] {
        guard let file = try? MQTTFile.parse(bytes, from: "/mqtt.yaml", hostName: "hall", isReadable: { _ in true })
        else { return [] }
        _ = file.publishes("scene-1")
        return file.host.isEmpty || file.port == 0 ? ["a file without a broker was accepted"] : []
    }

    static func restore(state bytes: [UInt8], _ log: EventLog) {
        let saved = try? JSONParser.parse(bytes)
        var configuration = configurations[bytes.count % configurations.count]
        configuration.calibrations = (saved?.entries ?? []).compactMap { entry in
            entry.value.string.flatMap { try? CalibrationFile.parse(Array($0.utf8), from: entry.key) }
        }
        let engine = Engine(configuration, output: log)
        if let saved {
            SavedSurfaces.restore(saved, into: engine, withLocks: true, at: .zero)
            engine.restore(RegionChanges(saved: saved))
        }
        touch(engine)
    }
}
