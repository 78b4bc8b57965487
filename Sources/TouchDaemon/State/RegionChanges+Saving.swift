import TouchCore
import TouchProtocol
import TouchSystem
import TouchValues

/// `changes.json`. It holds for one boot, since after a reboot every program starts afresh too.
extension RegionChanges {
    package init(saved: JSON) {
        self.init()
        for entry in saved["enabled"]?.entries ?? [] { switches[entry.key] = entry.value.bool }
        for entry in saved["offsets"]?.entries ?? [] {
            offsets[entry.key] = SurfacePoint(json: entry.value).map { $0 - .zero }
        }
        for entry in saved["values"]?.entries ?? [] {
            values[entry.key] = entry.value["value"]?.number.map { Value($0, option: entry.value["option"]?.number) }
        }
    }

    func json(stateID: String) -> JSON {
        [
            "boot": JSON(ThisProcess.bootID), "state_id": JSON(stateID),
            "enabled": .object(switches.map { ($0.key, .bool($0.value)) }),
            "offsets": .object(offsets.map { ($0.key, JSON(SurfacePoint.zero + $0.value)) }),
            "values": .object(
                values.map { ($0, ["value": JSON($1.value), "option": $1.option.map { JSON($0) } ?? .null]) }),
        ]
    }
}
