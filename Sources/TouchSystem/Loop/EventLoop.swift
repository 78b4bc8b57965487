import CLinux
import Glibc

/// Waits for descriptors, on one thread.
package final class EventLoop {
    package struct Readiness: OptionSet, Sendable {
        package let rawValue: UInt32

        package init(rawValue: UInt32) { self.rawValue = rawValue }

        package static var readable: Readiness { Readiness(rawValue: EPOLLIN.rawValue) }
        package static var writable: Readiness { Readiness(rawValue: EPOLLOUT.rawValue) }
        package static var urgent: Readiness { Readiness(rawValue: EPOLLPRI.rawValue) }
        /// Always reported, asked for or not.
        package static var closed: Readiness { Readiness(rawValue: EPOLLHUP.rawValue | EPOLLERR.rawValue) }
    }

    /// A descriptor is watched for as long as this is kept.
    package final class Watch {
        private let loop: EventLoop
        private let descriptor: Descriptor
        private let token: UInt64

        package var interest: Readiness {
            didSet { if interest != oldValue { try? loop.control(EPOLL_CTL_MOD, descriptor, interest, token) } }
        }

        fileprivate init(_ loop: EventLoop, _ descriptor: Descriptor, _ interest: Readiness, _ token: UInt64) {
            self.loop = loop
            self.descriptor = descriptor
            self.interest = interest
            self.token = token
        }

        deinit {
            try? loop.control(EPOLL_CTL_DEL, descriptor, [], token)
            loop.handlers[Int(descriptor.number)] = nil
        }
    }

    private struct Handler {
        /// Tells a closed descriptor's last events from those of the next to get its number.
        let token: UInt64
        let handle: (Readiness) -> Void
    }

    private static var batchSize: Int32 { 64 }

    private let epoll: Descriptor
    /// The handlers, by descriptor number.
    private var handlers: [Handler?] = []
    private let ready: UnsafeMutablePointer<epoll_event>
    private var watchCount: UInt64 = 0

    package init() throws(SystemError) {
        epoll = Descriptor(try systemCall { epoll_create1(Int32(EPOLL_CLOEXEC)) })
        ready = .allocate(capacity: Int(Self.batchSize))
    }

    deinit { ready.deallocate() }

    package func watch(
        _ descriptor: Descriptor, for interest: Readiness = .readable, _ handle: @escaping (Readiness) -> Void
    ) throws(SystemError) -> Watch {
        watchCount &+= 1
        let token = watchCount &<< 32 | UInt64(descriptor.number)
        try control(EPOLL_CTL_ADD, descriptor, interest, token)
        while handlers.count <= descriptor.number { handlers.append(nil) }
        handlers[Int(descriptor.number)] = Handler(token: token, handle: handle)
        return Watch(self, descriptor, interest, token)
    }

    /// Runs the handlers of the descriptors that are ready.
    package func turn(waiting: Bool = true) {
        let count = Int(epoll_wait(epoll.number, ready, Self.batchSize, waiting ? -1 : 0))
        for index in 0..<max(count, 0) {
            let event = ready[index]
            guard let handler = handlers[Int(event.data.u64 & 0xffff_ffff)], handler.token == event.data.u64 else {
                continue
            }
            handler.handle(Readiness(rawValue: event.events))
        }
    }

    private func control(_ operation: Int32, _ descriptor: Descriptor, _ interest: Readiness, _ token: UInt64)
        throws(SystemError)
    {
        var event = epoll_event(events: interest.rawValue, data: epoll_data_t(u64: token))
        try systemCall { epoll_ctl(epoll.number, operation, descriptor.number, &event) }
    }
}
