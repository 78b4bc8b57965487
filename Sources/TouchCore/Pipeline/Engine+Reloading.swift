import TouchValues

/// What another region file does to surfaces and devices.
extension Engine {
    /// Puts another file in force, all at once. Devices that no surface takes any more are detached.
    package func reload(_ replacement: Configuration, at time: Instant) {
        advance(to: time)
        let (former, switches) = (surfaces, switchesSurviving(replacement))
        let formerOrphans = orphans
        let byName = Dictionary(former.map { ($0.name, $0) }) { first, _ in first }
        configuration = replacement
        surfaces = replacement.surfaces.map { spec in
            let surface = byName[spec.name] ?? Surface(spec, output: output, at: time)
            surface.update(to: spec, switches: switches[spec.name] ?? [:], at: time)
            return surface
        }
        let names = Set(surfaces.map(\.name))
        // A surface has been renamed if a new one has one of its devices, or else its place in the file.
        let gone = former.enumerated().filter { !names.contains($1.name) }.map { place, surface in
            let heirs =
                pipelines.filter { $0.surface === surface }.compactMap(self.surface(for:))
                + surfaces.dropFirst(place).prefix(1)
            return (surface: surface, heir: heirs.first { byName[$0.name] == nil })
        }
        for (surface, heir) in gone {
            if let screen = screens.removeValue(forKey: surface.name), let heir { screens[heir.name] = screen }
        }
        for screen in pipelines where screen.device.kind == .touchscreen {
            if let surface = surface(for: screen) { screens[surface.name] = screen.device.name }
        }
        for pipeline in pipelines { matchAfresh(pipeline, at: time) }
        refitInjected(at: time)
        for pipeline in injected {
            pipeline.changeLayout(because: .reload, at: time) { $0.replace(pipeline.surface.lists[0]) }
        }
        for orphan in orphans where !formerOrphans.contains(orphan) { output.send(.error(orphan), at: time) }
        for (surface, heir) in gone { retire(surface, for: heir, at: time) }
        joinDevices(at: time)
        let news = surfaces.flatMap { fitPositions(on: $0, at: time) }
        for notice in news + [.regionsChanged] { output.send(notice, at: time) }
    }

    /// The error for each of the clients' lists whose parent is not in the file.
    private var orphans: [Problem] {
        surfaces.flatMap { surface in
            surface.lists.compactMap { list in
                guard let parent = list.parent, surface.lists[0].stated[parent] == nil else { return nil }
                var problem = Problem(
                    code: "parent_removed",
                    message:
                        "region \(parent.quoted) has left surface \(surface.name.quoted); this client's regions in it return when it does"
                )
                problem.owner = list.owner
                return problem
            }
        }
    }

    private func matchAfresh(_ pipeline: DevicePipeline, at time: Instant) {
        guard let surface = surface(for: pipeline) else { return detach(pipeline, because: .reload, at: time) }
        let calibration = configuration.calibrations.best(for: pipeline.device)
        if surface === pipeline.surface && surface.spec.settings == pipeline.settings
            && calibration == pipeline.calibration
        {
            return pipeline.changeLayout(because: .reload, at: time) { $0.replace(surface.lists[0]) }
        }
        let before = pipeline.summary
        pipeline.move(to: surface, calibration: calibration, at: time)
        guard pipeline.summary != before else { return }
        output.send(.deviceRemoved(before), at: time)
        announce(pipeline, at: time)
    }

    /// Tells clients that a surface has gone. `heir` is the one that it has been renamed to.
    private func retire(_ surface: Surface, for heir: Surface?, at time: Instant) {
        let lockEnd = surface.lockEnd
        // Clients would otherwise keep a screen dark for a surface that no touch can wake.
        surface.setActivity(.awake, at: time)
        surface.setLock(until: nil, at: time)
        if lockEnd != nil { heir?.setLock(until: lockEnd, at: time) }
        for owner in Set(surface.lists.dropFirst().filter { $0.count > 0 }.map(\.owner)) {
            let fate = heir.map { "is now called \($0.name.quoted)" } ?? "has left the region file"
            var problem = Problem(
                code: Problem.regionsRemoved,
                message: "this client's regions are gone, since their surface \(surface.name.quoted) \(fate)")
            problem.surface = surface.name
            problem.renamedTo = heir?.name
            problem.owner = owner
            output.send(.error(problem), at: time)
        }
    }

    /// What clients have switched, by surface and region. It outlasts a reload, unless the file now says something else
    /// of that region.
    private func switchesSurviving(_ replacement: Configuration) -> [String: [String: Bool]] {
        var before: [String: (stated: Bool, switched: Bool)] = [:]
        for file in surfaces.map({ $0.lists[0] }) {
            for (name, switched) in file.switches { before[name] = file.stated[name].map { ($0, switched) } }
        }
        var surviving: [String: [String: Bool]] = [:]
        for surface in replacement.surfaces where !before.isEmpty {
            surface.regions.forEachRegion { region in
                guard let old = before[region.name], old.stated == region.isEnabled else { return }
                surviving[surface.name, default: [:]][region.name] = old.switched
            }
        }
        return surviving
    }
}
