import TouchConfig
import TouchProtocol
import TouchValues

/// The message that tells Home Assistant of a panel's entities.
struct Discovery {
    /// What has to be known of an entity to take it away again.
    struct Entity: Equatable {
        var platform: String
        var stateTopic: String
    }

    private(set) var entities: [String: Entity] = [:]
    private var components: [(key: String, value: JSON)] = []
    private let head: JSON

    init(_ status: Status, _ settings: MQTTFile, _ topics: Topics) {
        let device: JSON = [
            "identifiers": [JSON(topics.prefix)], "name": JSON(topics.id), "model": "touchd",
            "sw_version": JSON(status.version),
        ]
        head = ["device": device, "origin": ["name": "touchd-mqtt", "sw_version": JSON(Release.version)]]
        for surface in status.surfaces.map(\.name) {
            func add(_ state: Topics.State, _ platform: String, _ title: String, _ rest: JSON) {
                self.add(
                    "\(state.rawValue)-\(Topics.identifier(surface))", platform,
                    named: status.surfaces.count > 1 ? "\(title) of \(surface)" : title,
                    topics.state(state, of: surface), rest + ["availability_topic": JSON(topics.availability)])
            }
            add(
                .screen, "switch", "Screen",
                ["command_topic": JSON(topics.command(.screen, of: surface)), "icon": "mdi:monitor"])
            add(
                .lock, "switch", "Lock",
                ["command_topic": JSON(topics.command(.lock, of: surface)), "icon": "mdi:lock"])
            add(.lastTouch, "sensor", "Last touch", ["device_class": "timestamp"])
            add(
                .connected, "binary_sensor", "Connected",
                ["device_class": "connectivity", "entity_category": "diagnostic"])
        }
        // The events have no availability, since Home Assistant repeats the last event of an entity that becomes available.
        for region in status.regions where !region.gestures.isEmpty && settings.publishes(region.name) {
            add(
                "event-\(Topics.identifier(region.name))", "event", named: region.name, topics.event(of: region.name),
                ["event_types": JSON(Set(region.gestures.map(\.name)).sorted())])
            guard let low = region.range?.min(), let high = region.range?.max() else { continue }
            add(
                "value-\(Topics.identifier(region.name))", "number", named: region.name, topics.value(of: region.name),
                [
                    "command_topic": JSON(topics.valueCommand(of: region.name)), "min": JSON(low), "max": JSON(high),
                    // Home Assistant takes no finer step.
                    "step": JSON(max(region.step ?? (high - low) / 100, 0.001)), "mode": "slider",
                    "availability_topic": JSON(topics.availability),
                ])
        }
    }

    /// Those of a message that an earlier run has left with the broker.
    static func entities(in payload: [UInt8]) -> [String: Entity] {
        ((try? JSONParser.parse(payload))?["components"]?.entries ?? []).reduce(into: [:]) { entities, entry in
            entities[entry.key] = entry.value["platform"]?.string.map {
                Entity(platform: $0, stateTopic: entry.value["state_topic"]?.string ?? "")
            }
        }
    }

    /// Home Assistant removes an entity that is sent with only its platform.
    func text(removing stale: [String: Entity] = [:]) -> String {
        let removals = stale.sorted { $0.key < $1.key }.map {
            (key: $0.key, value: ["platform": JSON($0.value.platform)] as JSON)
        }
        return (head + ["components": .object(components + removals)]).encoded
    }

    private mutating func add(_ key: String, _ platform: String, named name: String, _ topic: String, _ rest: JSON) {
        entities[key] = Entity(platform: platform, stateTopic: topic)
        let common: JSON = [
            "platform": JSON(platform), "name": JSON(name), "unique_id": JSON(topic), "state_topic": JSON(topic),
        ]
        components.append((key, common + rest))
    }
}
