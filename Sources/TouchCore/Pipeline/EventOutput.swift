import TouchValues

/// Where all events go: the socket, standard output, or a test's log.
package protocol EventOutput: GestureSink {
    /// Asked whenever a contact comes or goes.
    var wantsContacts: Bool { get }
    /// For pictures: every contact, whether or not a gesture reports it. `owners` says whose region each landed on.
    func show(
        _ frame: borrowing ContactFrame, down: ContactSet, owners: borrowing ContactTable<Owner?>, on device: String)
}

extension EventOutput {
    package var wantsContacts: Bool { false }
    package func show(
        _ frame: borrowing ContactFrame, down: ContactSet, owners: borrowing ContactTable<Owner?>, on device: String
    ) {}
}
