/// Something that stops a command, in words for its user.
package struct Failure: Error, CustomStringConvertible, Sendable {
    package let description: String

    package init(_ description: String) { self.description = description }
}

/// Turns a system error into a failure that says what was being done.
package func attempt<Result>(_ action: @autoclosure () -> String, _ work: () throws(SystemError) -> Result)
    throws(Failure) -> Result
{
    do { return try work() } catch { throw Failure("cannot \(action()): \(error)") }
}
