import CLinux
import Glibc

/// Delivers signals through the event loop, instead of letting them interrupt the program.
package final class Signals {
    package enum Signal {
        case interrupt, terminate, hangUp, childExited, windowResized, user1, user2
        /// Any that would end the process, and that it can catch. A fault of its own still ends it at once.
        case fatal

        fileprivate var numbers: [Int32] {
            switch self {
            case .interrupt: [SIGINT]
            case .terminate: [SIGTERM]
            case .hangUp: [SIGHUP]
            case .childExited: [SIGCHLD]
            case .windowResized: [SIGWINCH]
            case .user1: [SIGUSR1]
            case .user2: [SIGUSR2]
            case .fatal:
                (1...64).filter {
                    ![SIGCHLD, SIGWINCH, SIGCONT, SIGURG, SIGTSTP, SIGTTIN, SIGTTOU, SIGPIPE].contains($0)
                }
            }
        }
    }

    private let watch: EventLoop.Watch

    package init(_ signals: [Signal], on loop: EventLoop, _ handle: @escaping (Signal) -> Void) throws(SystemError) {
        var set = sigset_t()
        sigemptyset(&set)
        for number in signals.flatMap(\.numbers) { sigaddset(&set, number) }
        sigprocmask(SIG_BLOCK, &set, nil)
        // Were it inherited as ignored, the kernel would reap children without a word.
        if signals.contains(.childExited) { signal(SIGCHLD, SIG_DFL) }
        let descriptor = Descriptor(try systemCall { signalfd(-1, &set, Int32(SFD_NONBLOCK | SFD_CLOEXEC)) })
        watch = try loop.watch(descriptor) { _ in
            var info = signalfd_siginfo()
            while descriptor.readRecord(into: &info) {
                let number = Int32(clamping: info.ssi_signo)
                if let signal = signals.first(where: { $0.numbers.contains(number) }) { handle(signal) }
            }
        }
    }
}
