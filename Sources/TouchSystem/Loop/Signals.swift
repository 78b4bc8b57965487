import CLinux
import Glibc

/// Delivers signals through the event loop, instead of letting them interrupt the program.
package final class Signals {
    package enum Signal {
        case interrupt, terminate, hangUp, childExited, windowResized, user1, user2

        fileprivate var number: Int32 {
            switch self {
            case .interrupt: SIGINT
            case .terminate: SIGTERM
            case .hangUp: SIGHUP
            case .childExited: SIGCHLD
            case .windowResized: SIGWINCH
            case .user1: SIGUSR1
            case .user2: SIGUSR2
            }
        }
    }

    private let watch: EventLoop.Watch

    package init(_ signals: [Signal], on loop: EventLoop, _ handle: @escaping (Signal) -> Void) throws(SystemError) {
        var set = sigset_t()
        sigemptyset(&set)
        for signal in signals { sigaddset(&set, signal.number) }
        sigprocmask(SIG_BLOCK, &set, nil)
        // Were it inherited as ignored, the kernel would reap children without a word.
        if signals.contains(.childExited) { signal(SIGCHLD, SIG_DFL) }
        let descriptor = Descriptor(try systemCall { signalfd(-1, &set, Int32(SFD_NONBLOCK | SFD_CLOEXEC)) })
        watch = try loop.watch(descriptor) { _ in
            var info = signalfd_siginfo()
            while descriptor.readRecord(into: &info) {
                if let signal = signals.first(where: { $0.number == info.ssi_signo }) { handle(signal) }
            }
        }
    }
}
