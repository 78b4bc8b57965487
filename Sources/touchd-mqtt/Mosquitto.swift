import CLibmosquitto
import Glibc
import TouchConfig
import TouchSystem
import TouchValues

/// One connection through libmosquitto. It is never used again, so that nothing queued on it can be sent later.
///
/// One thread calls `connect`, and hands it to another when that has returned.
final class Mosquitto: @unchecked Sendable {
    enum Event {
        case message(topic: String, payload: [UInt8], isRetained: Bool)
        /// The broker has answered a `probe`.
        case answer(to: Int32)
    }

    private static let keepAlive: Int32 = 15
    private static let library = mosquitto_lib_init()

    private var handle: OpaquePointer?
    fileprivate var events: [Event] = []
    /// The code of the broker's CONNACK.
    fileprivate var verdict: Int32?
    /// Only libmosquitto's log says what is wrong with a certificate.
    fileprivate var loggedErrors: [String] = []

    deinit { mosquitto_destroy(handle) }

    /// A descriptor of its own for the socket, since libmosquitto closes its one without a word.
    func duplicateSocket() -> Descriptor { Descriptor(fcntl(mosquitto_socket(handle), F_DUPFD_CLOEXEC, 0)) }

    var wantsToWrite: Bool { mosquitto_want_write(handle) }

    /// Blocks until the broker has accepted it. libmosquitto's other way of connecting tries only a host's first address.
    func connect(_ settings: MQTTFile, as id: String, will: (topic: String, payload: String)) throws(Failure) {
        _ = Self.library
        handle = mosquitto_new(id, true, Unmanaged.passUnretained(self).toOpaque())
        setCallbacks(on: handle)
        guard !settings.hasUnfinishedCredentials else {
            throw Failure("the 'password_file' or the 'ca_file' is still open for writing")
        }
        let password = try settings.password()
        try check(mosquitto_will_set(handle, will.topic, Int32(will.payload.utf8.count), will.payload, 1, true))
        if let username = settings.username { try check(mosquitto_username_pw_set(handle, username, password)) }
        if let file = settings.caFile {
            try check(mosquitto_tls_set(handle, file, nil, nil, nil, nil))
        } else if settings.usesTLS {
            try check(mosquitto_int_option(handle, MOSQ_OPT_TLS_USE_OS_CERTS, 1))
        }
        try check(mosquitto_int_option(handle, MOSQ_OPT_TCP_NODELAY, 1))
        try check(mosquitto_connect(handle, settings.host, Int32(settings.port), Self.keepAlive))
        let end = Clock.now + .milliseconds(10_000)
        while verdict != 0 {
            let result = mosquitto_loop(handle, 200, 1)
            if let verdict, verdict != 0 { throw Self.refusal(verdict, settings) }
            do { try check(result) } catch {
                let scheme = settings.usesTLS ? "mqtt" : "mqtts"
                throw Failure(
                    error.problem,
                    remedy: error.remedy
                        ?? (error.problem.hasSuffix("refused") ? nil : "that port may want \(scheme)://"))
            }
            guard Clock.now < end else {
                throw Failure("it has not answered for 10 s", remedy: "check the port, and mqtt:// or mqtts://")
            }
        }
        // The kernel would otherwise go on sending a gesture for minutes, until the network is back.
        var milliseconds: UInt32 = 5000
        setsockopt(mosquitto_socket(handle), Int32(IPPROTO_TCP), TCP_USER_TIMEOUT, &milliseconds, 4)
    }

    /// Ends the connection so that the broker does not send the last will.
    func disconnect() { mosquitto_disconnect(handle) }

    /// Reads and writes what it can without waiting, and keeps the connection alive.
    func turn() throws(Failure) -> [Event] {
        // Each call reads one packet, and TLS may hold more than the socket shows.
        for _ in 0..<16 { try check(mosquitto_loop(handle, 0, 1)) }
        defer { events = [] }
        return events
    }

    /// A retained message is a state, and is acknowledged. Any other is sent once, or not at all.
    func publish(_ payload: String, to topic: String, retained: Bool) throws(Failure) {
        try check(
            mosquitto_publish(
                handle, nil, topic, Int32(clamping: payload.utf8.count), payload, retained ? 1 : 0, retained))
    }

    func subscribe(to topic: String) throws(Failure) { try check(mosquitto_subscribe(handle, nil, topic, 0)) }

    /// Asks for an answer, by leaving a topic that it has never had. libmosquitto offers no ping.
    func probe() throws(Failure) -> Int32 {
        var id: Int32 = 0
        try check(mosquitto_unsubscribe(handle, &id, "touchd/probe"))
        return id
    }

    private func check(_ result: Int32) throws(Failure) {
        guard result != MOSQ_ERR_SUCCESS.rawValue else { return }
        let text = String(cString: mosquitto_strerror(result))
        func hasLogged(_ words: String) -> Bool { loggedErrors.contains(where: Glob("*\(words)*").matches) }
        if hasLogged("host name verification failed") {
            throw Failure(
                "its certificate is for another host name", remedy: "write the 'broker' as the certificate has it")
        }
        if hasLogged("certificate verify failed") {
            throw Failure(
                "its certificate is not trusted, or has expired",
                remedy: "give its authority as 'ca_file', and check this machine's clock")
        }
        guard result != MOSQ_ERR_EAI.rawValue else { throw Failure("its name cannot be resolved") }
        throw Failure(([text.hasSuffix(".") ? String(text.dropLast()) : text] + loggedErrors).joined(separator: "; "))
    }

    private static func refusal(_ code: Int32, _ settings: MQTTFile) -> Failure {
        // 4 and 5 are "bad user name or password" and "not authorized", and brokers use either for both.
        guard code == 4 || code == 5 else { return Failure(String(cString: mosquitto_connack_string(code))) }
        guard let username = settings.username else {
            return Failure("it wants a user name and a password", remedy: "write 'username' and 'password_file'")
        }
        return Failure("it has refused the user name \(username.quoted) or its password (not authorized)")
    }
}

/// libmosquitto's callbacks. Inside a type, they would get debug information that Swift 6.0.3's linker refuses.
private func setCallbacks(on handle: OpaquePointer?) {
    mosquitto_connect_callback_set(handle) { _, context, code in owner(context)?.verdict = code }
    mosquitto_unsubscribe_callback_set(handle) { _, context, id in owner(context)?.events.append(.answer(to: id)) }
    mosquitto_message_callback_set(handle) { _, context, pointer in
        guard let message = pointer?.pointee else { return }
        let payload = Array(UnsafeRawBufferPointer(start: message.payload, count: Int(message.payloadlen)))
        owner(context)?.events.append(
            .message(topic: String(cString: message.topic), payload: payload, isRetained: message.retain))
    }
    mosquitto_log_callback_set(handle) { _, context, level, text in
        guard level == MOSQ_LOG_ERR, let text, let owner = owner(context), owner.loggedErrors.count < 4 else {
            return
        }
        owner.loggedErrors.append(String(cString: text).printable)
    }
}

private func owner(_ context: UnsafeMutableRawPointer?) -> Mosquitto? {
    context.map { Unmanaged<Mosquitto>.fromOpaque($0).takeUnretainedValue() }
}
