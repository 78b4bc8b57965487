import Glibc
import TestSupport

private let target = getenv("TOUCHD_FUZZ").flatMap { FuzzTarget(rawValue: String(cString: $0)) }

/// libFuzzer has the main function, and calls this with each input.
@_cdecl("LLVMFuzzerTestOneInput")
public func testOneInput(_ data: UnsafePointer<UInt8>?, _ size: Int) -> Int32 {
    let problems = target?.run(Array(UnsafeBufferPointer(start: data, count: size))) ?? ["TOUCHD_FUZZ names no target"]
    guard !problems.isEmpty else { return 0 }
    print(problems)
    fflush(nil)
    abort()
}
