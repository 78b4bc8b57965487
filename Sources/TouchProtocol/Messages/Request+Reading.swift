import TouchValues

/// Reads what a request asks for, and refuses fields that are wrong.
extension Request {
    static func operation(from node: JSON) throws(Refusal) -> Operation {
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
            return .setRegions(
                regions, surface: try surface(), parent: try node.field("parent", "a region's name", \.string))
        case "layout": return .layout(surface: try surface())
        case "locate":
            guard let region = node["region"]?.string else { throw Refusal(.badRequest, "locate needs a 'region'") }
            return .locate(region: region)
        case "touch": return .touch(try node.touch(), surface: try surface())
        case "advance":
            guard let seconds = node["seconds"]?.number, (0...1e6).contains(seconds) else {
                throw Refusal(.badRequest, "advance needs 'seconds': a number from 0 to 1,000,000")
            }
            return .advance(seconds: seconds)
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

    fileprivate func touch() throws(Refusal) -> InjectedTouch {
        guard let phase = self["phase"]?.string.flatMap(InjectedTouch.Phase.init) else {
            throw Refusal(.badRequest, "touch needs a 'phase': down, move, up or cancel")
        }
        let position = try field("at", #"a position such as {"x":250,"y":230}, with finite numbers of up to 1,000,000"#)
        { node in
            node.entries?.count { !$0.value.isNull } == 1
                ? nil : node.offset.flatMap { max(abs($0.x), abs($0.y)) <= 1e6 ? $0 : nil }
        }
        guard position != nil || phase == .up || phase == .cancel else {
            throw Refusal(.badRequest, #"a \#(phase.rawValue) needs 'at': a position such as {"x":250,"y":230}"#)
        }
        let finger = try field("finger", "a whole number from 0 to 63, since the limit is 64 fingers") { node in
            Int(json: node).flatMap { InjectedTouch.fingers.contains($0) ? $0 : nil }
        }
        let tool = try field("tool", "finger or pen") { $0.string.flatMap(Tool.init) }
        return InjectedTouch(phase, at: position, finger: finger ?? 0, tool: tool ?? .finger)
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
