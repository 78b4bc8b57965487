import TouchConfig
import TouchProtocol
import TouchSystem
import TouchValues

let usage = "Usage: touchd-mqtt FILE [--socket PATH] [--check]\n"
let help = """
    Publishes touchd's gestures and its screens' states to an MQTT broker, and announces them to Home Assistant.

    \(usage)
      FILE           The broker, the credentials and the regions to publish; see 'man touchd-mqtt'
      --socket PATH  The daemon's socket
      --check        Only report the errors in FILE

    """

func finish(_ text: String, status: Int32) -> Never {
    try? (status == 0 ? Descriptor.output : .errors).write(text)
    ThisProcess.exit(status)
}

/// Waits while the file is being written, unless it is only to be checked.
func loadSettings(from path: String, waiting: Bool, log: Log) throws(Failure) -> MQTTFile {
    var hasWarned = false
    while true {
        do { if let settings = try MQTTFile.load(path) { return settings } } catch {
            for diagnostic in error.all { log.always(diagnostic.described(in: path), as: .error) }
            ThisProcess.exit(1)
        }
        guard waiting else { throw Failure("\(path.printable) is still open for writing") }
        if !hasWarned { log.warning(Files.unfinishedMessage(for: path)) }
        hasWarned = true
        Clock.sleep(.milliseconds(200))
    }
}

func run(_ words: [String], log: Log) throws(Failure) {
    var (rest, files, socket, onlyChecks) = (words[...], [String](), String?.none, false)
    while let word = rest.popFirst() {
        switch word {
        case "--help", "-h": finish(help, status: 0)
        case "--version", "-V": finish("touchd-mqtt \(Release.version)\n", status: 0)
        case "--check": onlyChecks = true
        case "--socket" where !rest.isEmpty: socket = rest.popFirst()
        case _ where word.hasPrefix("--socket="): socket = word.after("--socket=")
        default: files.append(word)
        }
    }
    // A stray word is not repeated, since it may be a password.
    guard files.count == 1, !files[0].hasPrefix("-") else { finish(usage, status: 2) }

    let settings = try loadSettings(from: files[0], waiting: !onlyChecks, log: log)
    if onlyChecks || !settings.hasUnfinishedCredentials { _ = try settings.password() }
    if onlyChecks { finish("\(files[0].printable): no errors\n", status: 0) }

    let loop = try attempt("start", EventLoop.init)
    // The connection is not ended politely, so the broker sends the last will.
    let signals = try attempt("start") { () throws(SystemError) in
        try Signals([.interrupt, .terminate], on: loop) { _ in ThisProcess.exit(0) }
    }
    let bridge = try attempt("start") { () throws(SystemError) in
        try Bridge(settings, socket: socket, on: loop, log: log)
    }
    while true { withExtendedLifetime((signals, bridge)) { loop.turn() } }
}

ThisProcess.ignoreBrokenPipes()
do { try run(Array(CommandLine.arguments.dropFirst()), log: Log()) } catch {
    Log().error(error.description)
    ThisProcess.exit(1)
}
