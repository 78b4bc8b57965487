import TouchValues

/// One line from a client.
package struct Request {
    package enum Operation {
        /// A list that is nil means all.
        case subscribe(regions: [String]? = nil, types: [String]? = nil, phases: [String]? = nil)
        case status(withRegions: Bool = true)
        case inspect
        case borrow(device: String, isExclusive: Bool)
        case setEnabled(enable: [String], disable: [String], reset: Bool)
        case setIdle(Bool, surface: String?)
        case setLocked(Bool, surface: String?, seconds: Double? = nil)
        case setRegions(JSON, surface: String?)
        case setScroll(region: String, offset: SurfacePoint, isAnimated: Bool = false)
        case setValue(region: String, value: Double)

        /// The line that asks for it.
        package func line(id: String? = nil) -> [UInt8] {
            JSONCoder.line { coder in
                func write(op: String, _ values: (any JSONValue)?...) {
                    coder.write("op", op)
                    if let id { coder.write("request", id) }
                    for (key, value) in zip(Request.fields(of: op) ?? [], values) {
                        if let value { coder.write(key, value) }
                    }
                }
                switch self {
                case .subscribe(let regions, let types, let phases): write(op: "subscribe", regions, types, phases)
                case .status(let withRegions): write(op: "status", withRegions ? nil : true)
                case .borrow(let device, let isExclusive): write(op: "borrow", device, isExclusive)
                case .inspect: write(op: "inspect")
                case .setEnabled(let enable, let disable, let reset): write(op: "set_enabled", enable, disable, reset)
                case .setIdle(let isIdle, let surface): write(op: "set_idle", isIdle, surface)
                case .setLocked(let isLocked, let surface, let seconds):
                    write(op: "set_locked", isLocked, surface, seconds)
                case .setRegions(let regions, let surface): write(op: "set_regions", regions, surface)
                case .setScroll(let region, let offset, let isAnimated):
                    write(op: "set_scroll", region, offset, isAnimated ? true : nil)
                case .setValue(let region, let value): write(op: "set_value", region, value)
                }
            }
        }
    }

    package static let lineLimit = 1 << 20

    /// Each op's fields, in the order of its case's values.
    private static let fields: KeyValuePairs<String, [StaticString]> = [
        "subscribe": ["regions", "types", "phases"], "status": ["brief"],
        "set_enabled": ["enable", "disable", "reset"],
        "set_idle": ["idle", "surface"], "set_regions": ["regions", "surface"], "inspect": [],
        "set_scroll": ["region", "offset", "animated"], "set_value": ["region", "value"],
        "set_locked": ["locked", "surface", "for"],
        "borrow": ["device", "exclusive"],
    ]

    package let operation: Result<Operation, Refusal>
    /// The client's own id, to be sent back as it came.
    private(set) var id: JSON?

    package init(refused refusal: Refusal) { operation = .failure(refusal) }

    package init(line: [UInt8]) {
        let node: JSON
        do { node = try JSONParser.parse(line) } catch {
            self.init(refused: Refusal(.badJSON, "column \(error.mark.column): \(error.message)"))
            return
        }
        self.init(node)
    }

    private init(_ node: JSON) {
        id = node["request"].flatMap { id in
            let isInteger = id.text?.utf8.allSatisfy { $0.isDigit || $0 == UInt8(ascii: "-") } ?? false
            return id.string != nil || isInteger ? id : nil
        }
        if node["request"] != nil && id == nil {
            operation = .failure(Refusal(.badRequest, "'request' must be a string or an integer"))
        } else {
            operation = Result { () throws(Refusal) in try Self.operation(from: node) }
        }
    }

    private static func fields(of op: String) -> [StaticString]? { fields.first { $0.key == op }?.value }

    private static func operation(from node: JSON) throws(Refusal) -> Operation {
        guard let op = node["op"]?.string else {
            throw Refusal(.badRequest, #"a request is an object with an 'op', such as {"op":"status"}"#)
        }
        guard let allowed = fields(of: op)?.map(\.description) else {
            throw Refusal(
                .unknownOp, Spelling.unknown("op", op, among: fields.map(\.key)))
        }
        guard node.entries?.count ?? 0 <= 256 else {
            throw Refusal(.limit, "the request has more than the limit of 256 fields")
        }
        // Fields of a later release are ignored, but a misspelt one could leave the wrong page enabled.
        let known = allowed + ["op", "request"]
        for stray in (node.entries ?? []).lazy.map(\.key) where !known.contains(stray) {
            guard let meant = known.first(where: { Spelling.isSlip(stray, of: $0) }) else { continue }
            throw Refusal(.badRequest, "\(op) has no field \(stray.quoted); did you mean '\(meant)'?")
        }
        func surface() throws(Refusal) -> String? { try node.field("surface", "a surface's name", \.string) }
        switch op {
        case "subscribe":
            return try .subscribe(
                regions: node.names("regions"), types: node.names("types"), phases: node.names("phases"))
        case "set_enabled":
            return .setEnabled(
                enable: try node.names("enable") ?? [], disable: try node.names("disable") ?? [],
                reset: try node.field("reset", "true or false", \.bool) ?? false)
        case "set_idle":
            guard let idle = node["idle"]?.bool else {
                throw Refusal(.badRequest, "set_idle needs 'idle': true or false")
            }
            return .setIdle(idle, surface: try surface())
        case "set_locked":
            guard let isLocked = node["locked"]?.bool else {
                throw Refusal(.badRequest, "set_locked needs 'locked': true or false")
            }
            let seconds = try node.field("for", "a number of seconds, above 0 and up to 1e9") {
                $0.number.flatMap { $0 > 0 && $0 <= 1e9 ? $0 : nil }
            }
            guard isLocked || seconds == nil else { throw Refusal(.badRequest, "'for' goes only with 'locked': true") }
            return .setLocked(isLocked, surface: try surface(), seconds: seconds)
        case "set_regions":
            guard let regions = node["regions"] else {
                throw Refusal(.badRequest, "set_regions needs 'regions': a list")
            }
            return .setRegions(regions, surface: try surface())
        case "set_scroll":
            guard let region = node["region"]?.string, let offset = node["offset"]?.offset else {
                throw Refusal(.badRequest, #"set_scroll needs a 'region', and an 'offset' such as {"x":0,"y":120}"#)
            }
            return .setScroll(
                region: region, offset: offset, isAnimated: try node.field("animated", "true or false", \.bool) ?? false
            )
        case "set_value":
            guard let region = node["region"]?.string, let value = node["value"]?.number, value.isFinite else {
                throw Refusal(.badRequest, "set_value needs a 'region', and a 'value' that is a number")
            }
            return .setValue(region: region, value: value)
        case "borrow":
            guard let device = node["device"]?.string else {
                throw Refusal(.badRequest, #"borrow needs a 'device', such as "event5""#)
            }
            return .borrow(device: device, isExclusive: try node.field("exclusive", "true or false", \.bool) ?? false)
        case "status": return .status(withRegions: try node.field("brief", "true or false", \.bool) != true)
        default: return .inspect
        }
    }
}

extension JSON {
    /// `[x, y]` as in the region file, or `{x, y}` as in events, where one that is left out is 0.
    fileprivate var offset: SurfacePoint? {
        let isMap = entries.map { !$0.isEmpty && $0.allSatisfy { $0.key == "x" || $0.key == "y" } } ?? false
        let parts = isMap ? ["x", "y"].map { self[$0].map(\.number) ?? 0 } : items?.map(\.number) ?? []
        guard parts.count == 2, let x = parts[0], let y = parts[1], x.isFinite && y.isFinite else { return nil }
        return SurfacePoint(x: x, y: y)
    }

    fileprivate func field<Value>(_ key: String, _ wanted: String, _ read: (JSON) -> Value?) throws(Refusal) -> Value? {
        guard let node = self[key] else { return nil }
        guard let value = read(node) else { throw Refusal(.badRequest, "'\(key)' must be \(wanted)") }
        return value
    }

    fileprivate func names(_ key: String) throws(Refusal) -> [String]? {
        try field(key, "a list of strings") { node in
            let names = node.items?.compactMap(\.string)
            return names?.count == node.items?.count ? names : nil
        }
    }
}
