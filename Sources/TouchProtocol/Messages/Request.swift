import TouchValues

/// One line from a client.
package struct Request: Sendable {
    package enum Operation: Sendable {
        /// A list that is nil means all.
        case subscribe(regions: [String]? = nil, types: [String]? = nil, phases: [String]? = nil)
        case status(withRegions: Bool = true)
        case inspect
        case layout(surface: String?)
        case locate(region: String)
        case touch(InjectedTouch, surface: String?)
        case advance(seconds: Double)
        case borrow(device: String, isExclusive: Bool)
        case setEnabled(enable: [String], disable: [String], reset: Bool)
        case setIdle(Bool, surface: String?)
        case setLocked(Bool, surface: String?, seconds: Double? = nil)
        case setRegions(JSON, surface: String?, parent: String? = nil)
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
                case .setRegions(let regions, let surface, let parent):
                    write(op: "set_regions", regions, surface, parent)
                case .layout(let surface): write(op: "layout", surface)
                case .locate(let region): write(op: "locate", region)
                case .touch(let touch, let surface):
                    write(op: "touch", touch.phase.rawValue, touch.position, touch.finger, touch.tool.rawValue, surface)
                case .advance(let seconds): write(op: "advance", seconds)
                case .setScroll(let region, let offset, let isAnimated):
                    write(op: "set_scroll", region, offset, isAnimated ? true : nil)
                case .setValue(let region, let value): write(op: "set_value", region, value)
                }
            }
        }
    }

    package static let lineLimit = 1 << 20

    /// Each op's fields, in the order of its case's values.
    static let fields: KeyValuePairs<String, [StaticString]> = [
        "subscribe": ["regions", "types", "phases"], "status": ["brief"],
        "set_enabled": ["enable", "disable", "reset"],
        "set_idle": ["idle", "surface"], "set_regions": ["regions", "surface", "parent"], "inspect": [],
        "set_scroll": ["region", "offset", "animated"], "set_value": ["region", "value"],
        "set_locked": ["locked", "surface", "for"],
        "borrow": ["device", "exclusive"], "layout": ["surface"], "locate": ["region"],
        "touch": ["phase", "at", "finger", "tool", "surface"], "advance": ["seconds"],
    ]

    package let operation: Result<Operation, Refusal>
    /// The client's own id, to be sent back as it came.
    private(set) var id: JSON?

    /// How many bytes its line had.
    package private(set) var length = 0

    package init(refused refusal: Refusal) { operation = .failure(refusal) }

    /// Just what a reply needs of it.
    package var stub: Request {
        var stub = Request(refused: Refusal(.badRequest, ""))
        stub.id = id
        return stub
    }

    package init(line: [UInt8]) {
        let node: JSON
        do { node = try JSONParser.parse(line) } catch {
            self.init(refused: Refusal(.badJSON, "column \(error.mark.column): \(error.message)"))
            return
        }
        self.init(node)
        length = line.count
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

    static func fields(of op: String) -> [StaticString]? { fields.first { $0.key == op }?.value }
}
