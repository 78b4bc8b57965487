import Glibc

package enum CLocale {
    private nonisolated(unsafe) static let utf8 = newlocale(1 << LC_CTYPE, "C.UTF-8", nil)

    /// Lets C functions take text for UTF-8, whatever the environment says, and without changing the process's locale.
    package static func withUTF8<Result>(_ work: () -> Result) -> Result {
        let previous = uselocale(utf8)
        defer { uselocale(previous) }
        return work()
    }
}
