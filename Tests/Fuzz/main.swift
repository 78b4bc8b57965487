import Glibc
import TestSupport

// libFuzzer's own entry point, since SwiftPM gives every executable a main.
@_silgen_name("LLVMFuzzerRunDriver")
func runDriver(
    _ count: UnsafeMutablePointer<Int32>,
    _ arguments: UnsafeMutablePointer<UnsafeMutablePointer<UnsafeMutablePointer<CChar>?>>,
    _ test: @convention(c) (UnsafePointer<UInt8>?, Int) -> Int32
) -> Int32

enum Chosen {
    static let target = getenv("TOUCHD_FUZZ").flatMap { FuzzTarget(rawValue: String(cString: $0)) }
}

func fuzz() -> Int32 {
    guard Chosen.target != nil else {
        print("Set TOUCHD_FUZZ to one of \(FuzzTarget.allCases.map(\.rawValue)); scripts/fuzz does.")
        return 2
    }
    var (count, arguments) = (CommandLine.argc, CommandLine.unsafeArgv)
    return runDriver(&count, &arguments) { data, size in
        let problems = Chosen.target?.run(Array(UnsafeBufferPointer(start: data, count: size))) ?? []
        guard !problems.isEmpty else { return 0 }
        print(problems)
        fflush(nil)
        abort()
    }
}

exit(fuzz())
