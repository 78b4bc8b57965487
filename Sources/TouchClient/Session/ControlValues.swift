/// Keeps the daemon's values and the program's bindings the same. A control of the program starts with its binding's
/// value, and one of the file with the daemon's.
@MainActor
final class ControlValues {
    private var bindings: [RegionKey: Binding<Double>] = [:]
    /// The values as they were last agreed on.
    private var known: [RegionKey: Double] = [:]
    /// The controls that a finger has. Their bindings are compared with the daemon only once it has gone.
    private var held: Set<RegionKey> = []

    /// Takes a value from the daemon, with the event that has brought it if a finger has. Returns whether it has set a binding.
    func note(_ value: Double, of key: RegionKey, from event: GestureEvent? = nil) -> Bool {
        if event?.endsRun == false { held.insert(key) } else if event != nil { held.remove(key) }
        guard let binding = bindings[key] else { return false }
        // The program's own control sets its binding itself.
        guard key.isInFile else {
            if event != nil { known[key] = value }
            return false
        }
        guard event != nil || binding.wrappedValue == known[key] ?? binding.wrappedValue else { return false }
        let isChange = binding.wrappedValue != value
        if isChange { binding.wrappedValue = value }
        known[key] = binding.wrappedValue
        return isChange
    }

    /// Notes that the daemon has lost the values of the program's own controls, or those of the file's.
    func lose(inFile: Bool) {
        held = []
        for key in known.keys where key.isInFile == inFile { known[key] = .nan }
    }

    /// Takes up the controls that there are now, and returns the values that the daemon has to be told.
    func changes(in replacement: [RegionKey: Binding<Double>]) -> [(region: String, value: Double)] {
        bindings = replacement
        known = known.filter { bindings[$0.key] != nil }
        return bindings.compactMap { key, binding in
            let wanted = binding.wrappedValue
            guard !wanted.isNaN && !held.contains(key) && (known[key] != nil || !key.isInFile) else { return nil }
            return known.updateValue(wanted, forKey: key) == wanted ? nil : (key.name, min(max(wanted, -1e9), 1e9))
        }
        .sorted { $0.region < $1.region }
    }
}
