import TouchValues

/// One panel's topics. A name in a topic is percent-encoded wherever MQTT would read something into it.
struct Topics {
    enum State: String, CaseIterable {
        case screen, lock, connected
        case lastTouch = "last_touch"
    }

    static let homeAssistantStatus = "homeassistant/status"

    let id: String
    let prefix: String
    let discovery: String

    init(id: String) {
        self.id = id
        prefix = "touchd/\(Self.level(id))/"
        let isPlain = id.unicodeScalars.allSatisfy { Self.isPlain($0) || $0 == "_" }
        discovery = "homeassistant/device/\(isPlain ? id : Self.identifier(id))/config"
    }

    var availability: String { prefix + "availability" }
    var owner: String { prefix + "owner" }
    var commands: String { prefix + "+/+/set" }

    func event(of region: String) -> String { prefix + "event/" + Self.level(region) }

    func value(of region: String) -> String { prefix + "value/" + Self.level(region) }
    func valueCommand(of region: String) -> String { value(of: region) + "/set" }

    func state(_ state: State, of surface: String) -> String {
        // A surface called "event" or "value" would share its topics with a region called "lock".
        prefix + (["event": "%65vent", "value": "%76alue"][surface] ?? Self.level(surface)) + "/" + state.rawValue
    }

    func command(_ state: State, of surface: String) -> String { self.state(state, of: surface) + "/set" }

    /// A name in the few characters that Home Assistant allows in an id.
    static func identifier(_ name: String) -> String { name.replacing { isPlain($0) ? nil : escaped($0, with: "_") } }

    private static func level(_ name: String) -> String {
        name.replacing { scalar in
            let isSpecial =
                "/+#%".unicodeScalars.contains(scalar) || scalar.isControl || scalar.properties.isNoncharacterCodePoint
            return isSpecial ? escaped(scalar, with: "%") : nil
        }
    }

    private static func isPlain(_ scalar: Unicode.Scalar) -> Bool {
        scalar.isASCII && (scalar.properties.isAlphabetic || ("0"..."9").contains(scalar) || scalar == "-")
    }

    private static func escaped(_ scalar: Unicode.Scalar, with mark: String) -> String {
        scalar.utf8.map { mark + $0.hex(width: 2).uppercased() }.joined()
    }
}
