import TouchCore
import TouchSystem
import TouchValues

/// The three frames that would end the contacts on a twin, in a file that outlasts a crash of the daemon.
///
/// The twin's own state would not do, since it does not say which way each contact has travelled.
final class TwinEnding {
    private static var eventLimit: Int { 2048 }

    let file: Descriptor
    private let frames = TwinOutput()
    private let records = EventRecords()

    init(_ file: Descriptor) { self.file = file }

    func update(from pipeline: DevicePipeline) {
        pipeline.writeTwinEnding(to: frames)
        try? records.write(frames.events[...], to: file, atStart: true)
    }

    /// Adds the frames to those that are waiting for the twin. What follows them in the file is left from longer ones.
    func play(to output: TwinOutput, at time: Instant) {
        var frameCount = 0
        for event in (try? EventRecords.read(from: file, limit: Self.eventLimit)) ?? [] where frameCount < 3 {
            output.beginFrame(at: time + (event.time - .zero))
            output.append(event)
            if event.is(.report) { frameCount += 1 }
        }
    }
}
