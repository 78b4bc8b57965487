import TouchValues

extension Notice {
    package func json(at time: Instant) -> JSON {
        let fields: JSON =
            switch self {
            case .deviceAdded(let device), .deviceRemoved(let device): JSON(device)
            case .idle(let surface), .wake(let surface): ["surface": JSON(surface)]
            case .regionsChanged: [:]
            case .error(let problem):
                ["code": JSON(problem.code), "message": JSON(problem.message)]
                    + (problem.file.map {
                        ["file": JSON($0), "line": JSON(problem.line ?? 1), "column": JSON(problem.column ?? 1)]
                    } ?? [:])
            }
        return ["type": JSON(kind.rawValue)] + fields + ["time": JSON(time.seconds)]
    }
}

extension JSON {
    package init(_ device: DeviceSummary) {
        self = [
            "device": JSON(device.device), "name": JSON(device.name), "kind": JSON(device.kind),
            "surface": JSON(device.surface), "size": JSON(device.size),
        ]
    }
}
