import TestSupport
import Testing
import TouchRecordings
import TouchValues

@testable import TouchProtocol

/// What one side writes, the other reads.
struct MessageTests {
    @Test func clientsReadEveryFieldOfEveryGestureLine() throws {
        let gestures = GestureType.allCases.map { "{type: \($0.rawValue), priority: simultaneous}" }
        let steps: [Step] =
            Step.tap(100, 60) + [.down(100, 60), .wait(10), .move(300, 60), .wait(10), .up, .wait(10)] + [
                .down(100, 60), .down(300, 60, finger: 1), .wait(10), .move(100, 420, finger: 1), .wait(10), .up,
            ]
        let rig = try Rig(
            "{name: pad, gestures: [\(gestures.joined(separator: ", "))]}",
            settings: "defaults: {scroll: {axis: any, content: [9000, 9000]}, dial: {step: 5, range: [0, 99]}}")
        _ = try rig.play(steps.events)
        #expect(Set(rig.log.entries.map(\.label.type)) == Set(GestureType.allCases))
        for entry in rig.log.entries {
            var line = ByteBuffer()
            line.append(entry.event, from: entry.label, at: entry.event.time)
            let fields = try #require(GestureFields(json: try JSONParser.parse(Array(line.text.utf8))))
            let (written, text) = (String(decoding: JSONCoder.line(fields.writeFields), as: UTF8.self), line.text)
            #expect(written == text)
        }
    }

    @Test(arguments: [
        Notice.deviceAdded(DeviceSummary()), .deviceRemoved(DeviceSummary()), .idle(surface: "\""), .wake(surface: "é"),
        .regionsChanged, .scrolled(ScrollSummary()), .error(Problem(code: "c", Diagnostic("m"), in: "f")),
    ])
    func aNoticeIsReadAsItWasWritten(notice: Notice) {
        let read: Notice? =
            if case .notice(let read) = Message(line: notice.line(at: .zero))?.content { read } else { nil }
        #expect(read == notice)
    }

    @Test func aRequestIsReadAsItWasWritten() throws {
        let operations: [Request.Operation] = [
            .subscribe(types: ["tap"]), .status(), .status(withRegions: false),
            .setLocked(true, surface: "a", seconds: 1.5), .inspect,
            .setEnabled(enable: ["a"], disable: ["b"], reset: true),
            .setScroll(region: "a", offset: SurfacePoint(x: 1, y: 2.5)),
            .setIdle(true, surface: "s"), .setRegions([["name": "a", "enabled": .bool(false)]], surface: nil),
        ]
        for line in operations.map({ $0.line(id: "x") }) {
            #expect(try Request(line: line).operation.get().line(id: "x") == line)
        }
    }

    @Test func aMisspeltTypeIsRefusedWithAdvice() {
        let refusal = thrown(Refusal.self) { try Subscription(regions: nil, types: ["tapp"], phases: nil) }
        #expect(refusal?.message.contains("did you mean 'tap'") == true)
    }
}
