import TouchConfig
import TouchDevices
import TouchValues

/// The names of the keys that a binding may press.
package struct KeyNames {
    private static let aliases = [
        "ctrl": "leftctrl", "control": "leftctrl", "alt": "leftalt", "altgr": "rightalt", "shift": "leftshift",
        "super": "leftmeta", "meta": "leftmeta", "return": "enter", "escape": "esc",
    ]
    /// A stray gesture must not switch an unattended machine off.
    private static let refused: Set = ["power", "power2", "restart", "sleep", "suspend", "sysrq"]
    /// More would overflow a reader's buffer.
    private static let chordLimit = 8

    package static var kernel: KeyNames { KeyNames(KernelKeys.names) }

    private var codes: [String: UInt16] = [:]

    /// Takes the kernel's names, such as `KEY_F5`, with their codes.
    package init(_ kernelNames: [(String, UInt16)]) {
        for (name, code) in kernelNames where name != "KEY_MAX" {
            if let name = name.after("KEY_") { codes[Spelling.folded(name)] = code }
        }
    }

    /// The codes of `ctrl+shift+t`, in the order in which they go down.
    func chord(from value: Value) -> [UInt16]? {
        guard let words = value.text()?.split(separator: "+", omittingEmptySubsequences: false) else { return nil }
        guard words.count <= Self.chordLimit else { return value.refuse("a chord of up to \(Self.chordLimit) keys") }
        var chord: [UInt16] = []
        for word in words.map({ String($0).trimmed }) {
            guard let code = code(of: word, in: value) else { return nil }
            if !chord.contains(code) { chord.append(code) }
        }
        return chord
    }

    private func code(of word: String, in value: Value) -> UInt16? {
        let folded = Spelling.folded(word.uppercased().after("KEY_") ?? word)
        let name = Self.aliases[folded] ?? folded
        if Self.refused.contains(name) {
            value.report("'key' cannot press \(word.quoted): the power, sleep and SysRq keys are refused; use 'run'")
            return nil
        }
        if let code = codes[name] { return code }
        let nearest = Spelling.nearest(to: name, among: (Array(Self.aliases.keys) + codes.keys).sorted())
        let advice =
            nearest.flatMap { name.count > 1 ? "did you mean '\($0)'?" : nil }
            ?? "write the kernel's names, such as alt+left, f5, equal or volumeup, and several chords as a list"
        value.report("there is no key \(word.quoted); \(advice)")
        return nil
    }
}
