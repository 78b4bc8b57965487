import TouchCore
import TouchValues

/// One step of a made-up touch. Fingers are numbered by their slot, and steps with no wait between them share a frame.
package enum Step: Sendable {
    case down(Int32, Int32, finger: Int32 = 0)
    case move(Int32, Int32, finger: Int32 = 0)
    case up(finger: Int32)
    /// Lets this many milliseconds pass.
    case wait(Int32)
    /// Moves fingers in straight lines, with a frame every 10 ms.
    case glide(Int32, [Int32: (x: Int32, y: Int32)])

    package static var up: Step { .up(finger: 0) }

    package static func tap(_ x: Int32, _ y: Int32, thenWait pause: Int32 = 0) -> [Step] {
        [.down(x, y), .wait(50), .up, .wait(pause)]
    }
}

extension [Step] {
    /// The events that a protocol B device would send, with no value that has not changed.
    package var events: [InputEvent] {
        var script = ScriptWriter()
        for step in self { script.perform(step) }
        script.endFrame()
        return script.events
    }
}

/// Turns steps into events, one step at a time.
package struct ScriptWriter {
    package var events: [InputEvent] = []
    package var time: Instant
    private var slot: Int32 = 0
    private var positions: [Int32: (x: Int32, y: Int32)] = [:]
    private var down: Set<Int32> = []
    private var isTouching = false
    private var lastID: Int32 = 0

    package init(at time: Instant = .zero) { self.time = time }

    package mutating func perform(_ step: Step) {
        switch step {
        case .down(let x, let y, let finger):
            lastID = (lastID + 1) & 0xffff
            down.insert(finger)
            send(.trackingID, lastID, finger: finger)
            perform(.move(x, y, finger: finger))
        case .move(let x, let y, let finger):
            if positions[finger]?.x != x { send(.slotX, x, finger: finger) }
            if positions[finger]?.y != y { send(.slotY, y, finger: finger) }
            positions[finger] = (x, y)
        case .up(let finger):
            down.remove(finger)
            send(.trackingID, -1, finger: finger)
        case .wait(let milliseconds):
            endFrame()
            time = time + .milliseconds(milliseconds)
        case .glide(let milliseconds, let targets):
            let (starts, count) = (positions, max(milliseconds / 10, 1))
            for index in 1...count {
                perform(.wait(10))
                for (finger, end) in targets.sorted(by: { $0.key < $1.key }) {
                    let start = starts[finger] ?? end
                    perform(
                        .move(
                            start.x + (end.x - start.x) * index / count, start.y + (end.y - start.y) * index / count,
                            finger: finger))
                }
            }
        }
    }

    package mutating func endFrame() {
        if isTouching == down.isEmpty {
            isTouching.toggle()
            send(InputEvent(.touch, isDown: isTouching))
        }
        if events.last?.is(.report) == false { send(InputEvent(.report)) }
    }

    private mutating func send(_ axis: Axis, _ value: Int32, finger: Int32) {
        if finger != slot { send(InputEvent(.slot, finger)) }
        slot = finger
        send(InputEvent(axis, value))
    }

    private mutating func send(_ event: InputEvent) {
        events.append(InputEvent(time: time, type: event.type, code: event.code, value: event.value))
    }
}

extension DeviceDescription {
    /// A protocol B touchscreen with ten slots, and five units to the millimetre.
    package static func panel(named name: String, width: Int32, height: Int32) -> DeviceDescription {
        var device = DeviceDescription()
        device.name = name
        device.properties = [.direct]
        device.codes = [.key: [Key.touch.code]]
        let (x, y) = (AxisInfo(max: width - 1, resolution: 5), AxisInfo(max: height - 1, resolution: 5))
        device.axes = [.x: x, .y: y, .slotX: x, .slotY: y, .slot: AxisInfo(max: 9), .trackingID: AxisInfo(max: 65535)]
        return device
    }
}
