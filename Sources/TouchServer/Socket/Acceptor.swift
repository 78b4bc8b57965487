import TouchProtocol
import TouchSystem
import TouchValues

/// Accepts connections, and tells those that cannot be served why.
final class Acceptor {
    /// While this returns false, new connections wait in the kernel's queue.
    var isOpen: () -> Bool = { true }
    var admit: (Descriptor) throws(Refusal) -> Void = { _ in }

    private let listener: Listener
    private let log: Log
    private let pause: Timer
    private var watch: EventLoop.Watch?
    /// A descriptor that is closed when none is left, so that one more client can be accepted and told why it is refused.
    private var spare = Acceptor.makeSpare()

    init(_ listener: Listener, on loop: EventLoop, log: Log) throws(SystemError) {
        self.listener = listener
        self.log = log
        pause = try Timer(on: loop)
        pause.action = { [unowned self] in watch?.interest = .readable }
        watch = try loop.watch(listener.descriptor) { [unowned self] _ in if isOpen() { accept() } }
    }

    func close() {
        watch = nil
        listener.removeFile()
    }

    private func accept() {
        let descriptor: Descriptor
        do { descriptor = try listener.descriptor.accept() } catch { return recover(from: error) }
        do { try admit(descriptor) } catch { refuse(descriptor, error) }
    }

    private func recover(from error: SystemError) {
        guard !error.wouldBlock else { return }
        spare = nil
        if error.isOutOfDescriptors, let descriptor = try? listener.descriptor.accept() {
            refuse(descriptor, Refusal(.limit, "the limit of open file descriptors is reached"))
        } else {
            // The connection stays queued, and would keep the loop spinning.
            log.warning("cannot accept a client: \(error)")
            watch?.interest = []
            pause.set(after: .milliseconds(500))
        }
        spare = Self.makeSpare()
    }

    private func refuse(_ descriptor: Descriptor, _ refusal: Refusal) {
        log.warning("a client is turned away: \(refusal.message)")
        _ = try? descriptor.send(Notice.error(refusal.problem).line(at: Clock.now)[...])
    }

    private static func makeSpare() -> Descriptor? { try? Descriptor(opening: "/dev/null") }
}
