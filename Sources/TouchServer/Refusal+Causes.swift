import TouchCore
import TouchProtocol
import TouchValues

/// The requests that change the engine. Each calls `reply` after the old state's last line and before the new one's first.
extension Engine {
    /// Does nothing for a request that only asks.
    package func carryOut(_ operation: Request.Operation, by owner: Owner, at time: Instant, reply: () -> Void)
        throws(Refusal)
    {
        switch operation {
        case .subscribe, .status, .inspect, .borrow: break
        case .setEnabled(let enable, let disable, let reset):
            try refusing { () throws(ChangeError) in
                try setEnabled(enable: enable, disable: disable, reset: reset, by: owner, at: time)
            }
            reply()
            output.send(.regionsChanged, at: time)
        case .setIdle(let isIdle, let name):
            let surfaces = try refusing { () throws(ChangeError) in try self.surfaces(named: name) }
            reply()
            for surface in surfaces { surface.setIdle(isIdle, at: time) }
        case .setLocked(let isLocked, let name, let seconds):
            let surfaces = try refusing { () throws(ChangeError) in try self.surfaces(named: name) }
            let end = seconds.map { time + Interval(seconds: $0) } ?? .never
            lock(surfaces, until: isLocked ? end : nil, at: time, reply: reply)
        case .setScroll(let region, let offset):
            let news = try refusing { () throws(ChangeError) in
                try setScroll(ofRegion: region, to: offset - .zero, by: owner, at: time)
            }
            reply()
            output.send(news, at: time)
        case .setRegions(let node, let name):
            let surface = try surface(named: name)
            try place(surface.regions(in: node), on: surface, by: owner, at: time, reply: reply)
        }
    }

    /// The second half of a `set_regions`, which the daemon does in another turn than the reading.
    package func place(
        _ regions: [RegionSpec], on surface: Surface, by owner: Owner, user: UInt32? = nil, at time: Instant,
        reply: () -> Void
    ) throws(Refusal) {
        let news = try refusing { () throws(ChangeError) in
            try setRegions(regions, on: surface, by: owner, user: user, at: time)
        }
        reply()
        for notice in news { output.send(notice, at: time) }
    }

    /// Without a name, the first.
    package func surface(named name: String?) throws(Refusal) -> Surface {
        guard let surface = try refusing({ () throws(ChangeError) in try surfaces(named: name) }).first else {
            throw Refusal(.unknownSurface, "there is no surface")
        }
        return surface
    }

    private func refusing<Result>(_ work: () throws(ChangeError) -> Result) throws(Refusal) -> Result {
        do { return try work() } catch { throw Refusal(error) }
    }
}

extension Refusal {
    fileprivate init(_ error: ChangeError) {
        let code: Code =
            switch error.cause {
            case .contradiction: .badRequest
            case .unknownRegion: .unknownRegion
            case .unknownSurface: .unknownSurface
            case .limit: .limit
            }
        self.init(code, error.message)
    }
}

extension Surface {
    /// Reads the regions of a `set_regions`. A program made that line, so an error names the region beside the column.
    package func regions(in node: JSON) throws(Refusal) -> [RegionSpec] {
        do { return try RegionFile.parse(regions: node, for: self) } catch {
            let messages = error.all.filter { $0.severity == .error }.prefix(20).map { error in
                let region = node.nameOfRegion(at: error.mark).map { "region \($0.quoted): " } ?? ""
                return "column \(error.mark.column): \(region)\(error.message)"
            }
            throw Refusal(.invalidRegions, messages.joined(separator: "\n"))
        }
    }
}

extension JSON {
    /// For a list of regions: the innermost that holds this place.
    fileprivate func nameOfRegion(at place: Mark) -> String? {
        guard let region = items?.last(where: { $0.mark <= place }) else { return nil }
        let entry = region.entries?.last { $0.mark <= place }
        return (entry?.key == "children" ? entry?.value.nameOfRegion(at: place) : nil) ?? region["name"]?.text
    }
}
