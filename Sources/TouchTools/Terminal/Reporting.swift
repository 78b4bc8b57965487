import TouchConfig
import TouchSystem
import TouchValues

/// Prints a file's diagnostics, and fails if any is an error.
package func reporting<Result>(
    on file: String, _ read: () throws(Diagnostics) -> (Result, warnings: [Diagnostic])
) throws(CommandError) -> Result {
    do {
        let (result, warnings) = try read()
        report(warnings, in: file)
        return result
    } catch {
        report(error.all, in: file)
        throw .reported
    }
}

func report(_ diagnostics: [Diagnostic], in file: String) {
    let log = Log()
    for diagnostic in diagnostics {
        log.always(diagnostic.described(in: file), as: diagnostic.severity == .error ? .error : .warning)
    }
}

/// Prints the diagnostic of a file that stops at its first.
package func reportingFirst<Result>(on file: String, _ read: () throws(Diagnostic) -> Result) throws(CommandError)
    -> Result
{
    do { return try read() } catch {
        report([error], in: file)
        throw .reported
    }
}

/// Makes a failure further down this command's failure.
package func orFail<Result, Cause: Error & CustomStringConvertible>(
    _ action: String? = nil, _ work: () throws(Cause) -> Result
) throws(CommandError) -> Result {
    do { return try work() } catch { throw .failure((action.map { "cannot \($0): " } ?? "") + error.description) }
}
