import TouchProtocol
import TouchSystem
import TouchValues

extension RemoteDaemon {
    /// A word that is no region's name is a glob.
    package func switchRegions(on: [String], off: [String], reset: Bool = false) throws(CommandError) {
        func isPlain(_ word: String) -> Bool { Glob.escaping(word) == word }
        let names = Set(
            (on + off).allSatisfy(isPlain) ? [] : try status(withRegions: true).regions.map(\.name))
        func expanded(_ words: [String], sparing others: [String]) throws(CommandError) -> [String] {
            var result: [String] = []
            for word in words {
                guard !isPlain(word) && !names.contains(word) else {
                    result.append(word)
                    continue
                }
                let matches = names.filter(Glob(word).matches)
                guard !matches.isEmpty else { throw .failure("no region matches \(word.quoted)") }
                result += matches.subtracting(others)
            }
            return result
        }
        let (enable, disable) = (try expanded(on, sparing: off), try expanded(off, sparing: on))
        try ask(.setEnabled(enable: enable, disable: disable, reset: reset))
    }

    /// Locks one surface or all, and warns of devices whose touches other programs still get.
    package func lock(_ surface: String?, for duration: Interval?) throws(CommandError) {
        try ask(.setLocked(true, surface: surface, seconds: duration?.seconds))
        let status = try status()
        for device in status.devices.map(\.summary)
        where surface ?? device.surface == device.surface && !status.grabbed.contains(device.device) {
            Log().warning(
                "\(device.device.printable) is not grabbed, so other programs still get its touches; "
                    + "add 'grab: all' or 'grab: regions' to surface \(device.surface.quoted)")
        }
    }
}
