/// Something that stops a command, in words for its user.
package struct Failure: Error, CustomStringConvertible, Sendable {
    package let problem: String
    package let remedy: String?

    package init(_ problem: String, remedy: String? = nil) { (self.problem, self.remedy) = (problem, remedy) }

    package var description: String { problem + (remedy.map { "; \($0)" } ?? "") }
}

/// Turns a system error into a failure that says what was being done.
package func attempt<Result>(_ action: @autoclosure () -> String, _ work: () throws(SystemError) -> Result)
    throws(Failure) -> Result
{
    do { return try work() } catch { throw Failure("cannot \(action()): \(error)") }
}
