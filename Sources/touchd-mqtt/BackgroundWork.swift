import Dispatch
import Glibc
import TouchSystem

/// Runs a call that blocks on another thread, and hands its result to the loop.
final class BackgroundWork<Value: Sendable> {
    private final class Box: @unchecked Sendable {
        var value: Value?
    }

    private let watch: EventLoop.Watch

    /// `finish` is called only while this is kept.
    init(on loop: EventLoop, _ work: @escaping @Sendable () -> Value, then finish: @escaping (Value) -> Void)
        throws(SystemError)
    {
        var ends: [Int32] = [0, 0]
        try systemCall { pipe(&ends) }
        let (reading, writing, box, done) = (Descriptor(ends[0]), Descriptor(ends[1]), Box(), DispatchGroup())
        watch = try loop.watch(reading) { _ in
            done.wait()
            if let value = box.value.take() { finish(value) }
        }
        DispatchQueue.global().async(group: done) {
            box.value = work()
            try? writing.write([0])
        }
    }
}
