import CLinux
import Glibc
import Synchronization
import TouchValues

/// Runs calls that may block, each on a thread of its own, and hands their results to the loop.
package final class BackgroundWork {
    /// A value on its way from one thread to another.
    private final class Slot<Value: Sendable>: Sendable {
        let value = Mutex<Value?>(nil)
    }

    private struct Work<Value>: Sendable {
        let perform: @Sendable () -> Value
    }

    /// Readable once a job has finished.
    private let signal: Descriptor
    private var watch: EventLoop.Watch?
    /// For each job: if it has finished, this returns the call that hands its result over.
    private var jobs: [() -> (() -> Void)?] = []

    package init(on loop: EventLoop) throws(SystemError) {
        signal = Descriptor(try systemCall { eventfd(0, Int32(EFD_NONBLOCK | EFD_CLOEXEC)) })
        watch = try loop.watch(signal) { [unowned self] _ in collect() }
        // glibc would give each thread a heap of its own, and keep it.
        touchd_share_one_heap()
    }

    package var isBusy: Bool { !jobs.isEmpty }

    /// `finish` is called on the loop, and only while this object is kept.
    package func run<Value: Sendable>(_ work: @escaping @Sendable () -> Value, then finish: @escaping (Value) -> Void) {
        let input = Slot<Work<Value>>()
        let outcome = Slot<Value>()
        let signal = signal
        input.value.withLock { $0 = Work(perform: work) }
        jobs.append { outcome.value.withLock { $0 }.map { value in { finish(value) } } }
        Self.start(
            Job {
                // What the work holds is freed before the loop hears of it, or the two would contend for the heap.
                let value = input.value.withLock { $0.take() }?.perform()
                outcome.value.withLock { $0 = value }
                eventfd_write(signal.number, 1)
            })
    }

    /// For when the loop is not running: waits for all jobs, but no longer than `limit`.
    package func wait(atMost limit: Interval) {
        let end = Clock.now + limit
        while isBusy && Clock.now < end {
            if signal.waitUntilReadable(milliseconds: 20) { collect() }
        }
    }

    private func collect() {
        var count: UInt64 = 0
        _ = signal.readRecord(into: &count)
        let results = jobs.map { $0() }
        jobs = zip(jobs, results).filter { $1 == nil }.map(\.0)
        for handOver in results { handOver?() }
    }

    /// The thread starts with every signal blocked, so that they all reach the loop.
    private static func start(_ job: Job) {
        var (all, usual, thread) = (sigset_t(), sigset_t(), pthread_t())
        sigfillset(&all)
        pthread_sigmask(SIG_SETMASK, &all, &usual)
        defer { pthread_sigmask(SIG_SETMASK, &usual, nil) }
        let reference = Unmanaged.passRetained(job)
        let result = pthread_create(&thread, nil, performJob, reference.toOpaque())
        // With no thread to be had, a late result is better than none.
        if result == 0 { pthread_detach(thread) } else { reference.takeRetainedValue().perform() }
    }
}

private final class Job: Sendable {
    let perform: @Sendable () -> Void

    init(_ perform: @escaping @Sendable () -> Void) { self.perform = perform }
}

/// A thread's entry point. Inside a type, it would get debug information that Swift 6.0.3's linker refuses.
private func performJob(_ pointer: UnsafeMutableRawPointer?) -> UnsafeMutableRawPointer? {
    pointer.map { Unmanaged<Job>.fromOpaque($0) }?.takeRetainedValue().perform()
    return nil
}
