/// The error that `body` throws, or nil. `#expect(throws:)` returns it only from Swift 6.1 on.
package func thrown<Failure: Error>(_: Failure.Type, by body: () throws -> Any) -> Failure? {
    do {
        _ = try body()
        return nil
    } catch {
        return error as? Failure
    }
}
