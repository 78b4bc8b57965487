import TouchConfig
import TouchCore
import TouchSystem
import TouchValues

extension ConfigFile {
    /// Loads the file for a daemon that starts. If it cannot be used, the copy in `state` stands in, and `problem` says why.
    package func loadOrRestore(from state: StateFolder?, log: Log) throws(Diagnostics) -> (
        Configuration, problem: String?
    ) {
        if isBuiltIn { return (.builtIn, nil) }
        func copy(because problem: String) -> Configuration? {
            guard let state, let (copy, _) = state.regionFile.flatMap({ try? RegionFile.parse($0) }) else { return nil }
            log.error(problem)
            log.warning("running on the last valid region file, as kept in \(state.regionFilePath.printable)")
            return copy
        }
        switch read(waiting: true) {
        case .success(let contents)?:
            for warning in contents.warnings.prefix(20) { log.report(warning, in: path) }
            state?.save(regionFile: contents.bytes)
            return (contents.configuration, nil)
        case .failure(let error)?:
            let problem = error.firstError.described(in: path)
            guard let copy = copy(because: problem) else { throw error }
            return (copy, problem)
        case nil:
            let problem = Files.unfinishedMessage(for: path)
            if let copy = copy(because: problem) { return (copy, problem) }
            log.warning("\(problem); until then there are no regions")
            // The file may be about to say who has control.
            var empty = Configuration(surfaces: [SurfaceSpec()])
            empty.control = []
            return (empty, problem)
        }
    }
}
