import Glibc

/// A failed system call.
package struct SystemError: Error, CustomStringConvertible, Sendable {
    package let code: Int32

    package init(_ code: Int32 = errno) { self.code = code }

    package var description: String { String(cString: strerror(code)) }
    package var wouldBlock: Bool { code == EAGAIN }
    package var isPermissionDenied: Bool { code == EACCES || code == EPERM }
    package var isBusy: Bool { code == EBUSY }
    package var isRefused: Bool { code == ECONNREFUSED }
    package var isBrokenPipe: Bool { code == EPIPE }
    package var isOutOfDescriptors: Bool { code == EMFILE || code == ENFILE }
}

/// Makes a call that returns -1 on failure, again if a signal interrupts it.
@discardableResult package func systemCall<Result: FixedWidthInteger>(_ call: () -> Result) throws(SystemError)
    -> Result
{
    while true {
        let result = call()
        if result != -1 { return result }
        if errno != EINTR { throw SystemError() }
    }
}
