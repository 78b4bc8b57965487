import TouchConfig
import TouchCore
import TouchProtocol
import TouchRecordings
import TouchServer
import TouchValues

/// What the fuzzer feeds arbitrary bytes to. The tests run its seeds, which is where a finding is kept.
package enum FuzzTarget: String, CaseIterable, Sendable {
    case regions, requests, evemu, evtest, libinput, pasted, events, bindings, calibration, mqtt, state

    /// Returns the promises that were broken. Anything else that goes wrong traps.
    package func run(_ bytes: [UInt8]) -> [String] {
        let log = EventLog(keepingLines: false)
        var problems: [String] = []
        switch self {
        case .regions: Self.use(regionFile: bytes, log)
        case .requests: problems = Self.serve(requests: bytes)
        case .evemu, .evtest, .libinput, .pasted: Self.play(recording: bytes, log)
        case .bindings: Self.use(bindings: bytes)
        case .calibration: Self.use(calibration: bytes, log)
        case .mqtt: problems = Self.read(mqttFile: bytes)
        case .state: Self.restore(state: bytes, log)
        case .events: problems = Self.feed(events: bytes, log)
        }
        return problems + log.violations + (log.running.isEmpty ? [] : ["a run began and never ended"])
    }

    static let panel = DeviceDescription.panel(named: "Panel", width: 256, height: 256)

    private static let touches =
        (Step.tap(20, 20, thenWait: 100) + Step.tap(22, 20, thenWait: 50) + [
            .down(100, 100), .wait(600), .glide(30, [0: (140, 100)]), .down(200, 200, finger: 1),
            .glide(30, [0: (60, 140), 1: (250, 120)]), .wait(10), .up, .wait(10), .up(finger: 1),
        ]).events

    static let configurations: [Configuration] = [
        "", "filter: {min_contact: 20ms, debounce: 40ms, stuck_after: 1s}",
        "idle: {dim: 50ms, after: 200ms}\nrotate: 90",
        "grab: regions",
        "grab: regions\nrotate: 90\ntwin: {coordinates: panel, max_fingers: 2}\nfilter: {debounce: 9ms}",
        "filter: {trim: [1, 2], smoothing: strong, min_pressure: 10, palm_size: 200, debounce: 10ms}",
    ].map { settings in
        let text = """
            \(settings)
            regions:
              - name: all
                passthrough: unclaimed
                gestures: [tap, {type: tap, count: 3}, {type: tap, fingers: 2, count: 2}, {type: swipe, fingers: [1, 3]},
                  {type: drag, fingers: [2, 4]}, pinch, {type: rotate, fingers: [2, 9], priority: simultaneous}]
                children:
                  - {name: dead, frame: [0, 90%, 100%, 10%], dead_zone: true}
                  - {name: left, frame: [0, 0, 30%, 90%], gestures: [touch, long_press, {type: drag, after: long_press}]}
                  - {name: knob, frame: [30%, 0, 30%, 40%], passthrough: true, gestures: [{type: press, repeat: {every: 1s}}, dial]}
                  - {name: list, frame: [30%, 40%, 30%, 50%], gestures: [{type: scroll, content: [9, 9999]}]}
                  - name: keys
                    frame: [60%, 0, 40%, 50%]
                    shape: ellipse
                    hit_slop: 5
                    while_locked: true
                    passthrough: true
                    gestures: [{type: touch, multitouch: true}, {type: tap, count: 2, multitouch: true}, {type: drag, multitouch: true}]
            """
        do { return try RegionFile.parse(Array(text.utf8)).0 } catch { fatalError("\(settings): \(error)") }
    }

    /// Plays taps, a long press and a pinch to the engine.
    static func touch(_ engine: Engine) {
        guard let pipeline = engine.attach(panel, as: "panel", origin: .chosen, at: .zero) else { return }
        pipeline.feed(touches[...])
        engine.detach(pipeline, at: .zero)
    }

    /// Each line is carried out in the middle of a gesture.
    private static func serve(requests bytes: [UInt8]) -> [String] {
        let clients = ClientList()
        let engine = Engine(configurations[0], output: clients)
        let clock = VirtualTime(for: engine)
        let server = Server(engine, clients: clients, source: clock)
        let (sender, listener) = (server.admit(user: 0), server.admit(user: 0))
        guard let pipeline = engine.attach(panel, as: "panel", origin: .chosen, at: .zero) else {
            return ["no pipeline"]
        }
        let lines = bytes.split(separator: 10)
        for (line, frame) in zip(lines, touches.split { $0.is(.report) }) {
            let time = max(frame.last?.time ?? .zero, clock.time)
            while clock.time < time { clock.advance(toward: time) }
            pipeline.feed(frame + [InputEvent(.report, at: time)])
            server.receive(line: Array(line), from: sender)
        }
        server.remove(sender)
        engine.detach(pipeline, at: clock.time)
        let (sent, heard) = (sender.takeLines().map(Message.init), listener.takeLines().map(Message.init))
        var running: Set<Int> = []
        for case .gesture(let event)? in heard.map(\.?.content) {
            if event.endsRun { running.remove(event.id) } else { running.insert(event.id) }
        }
        let replyCount = sent.count { $0?.fields["type"]?.string == "reply" }
        return [
            (sent + heard).contains { $0 == nil } ? "a line is not JSON" : nil,
            replyCount == min(lines.count, touches.count { $0.is(.report) }) ? nil : "a request has no reply, or two",
            running.isEmpty ? nil : "a run began and never ended",
        ].compactMap { $0 }
    }

    private static func play(recording bytes: [UInt8], _ log: EventLog) {
        let engine = Engine(configurations[bytes.count % configurations.count], output: log)
        try? Playback(Recording(bytes: bytes), into: engine).runToEnd()
    }

    /// Two bytes choose the device and the settings, and each further pair is an event.
    private static func feed(events bytes: [UInt8], _ log: EventLog) -> [String] {
        guard bytes.count >= 2 else { return [] }
        let device = device(from: bytes[0])
        let engine = Engine(configurations[Int(bytes[1]) % configurations.count], output: log)
        guard let pipeline = engine.attach(device, as: "panel", origin: .chosen, at: .zero) else {
            return device.contactProtocol == nil ? [] : ["no surface takes a touch device"]
        }
        pipeline.twinOutput = TwinOutput()
        let axes: [Axis] = [
            .slot, .trackingID, .slotX, .slotY, .x, .y, .pressure, .slotPressure, .slotDistance, .toolType, .touchMajor,
        ]
        let keys: [Key] = [.touch, .left, .pen] + Key.fingerCounts
        var time = Instant.zero
        for index in stride(from: 2, to: bytes.count - 1, by: 2) {
            let (kind, byte) = (Int(bytes[index] % 20), Int32(bytes[index + 1]))
            let value = byte == 255 ? -1 : byte == 254 ? .max : byte == 253 ? .min : byte
            var event = InputEvent(.report)
            switch kind {
            case axes.indices: event = InputEvent(axes[kind], value)
            case 11: event = InputEvent(keys[Int(byte / 2) % keys.count], isDown: byte % 2 == 1)
            case 12: event = InputEvent(.contactReport)
            case 13 where byte < 32: event = InputEvent(.dropped)
            case 14 where byte < 32: engine.reload(configurations[Int(byte) % configurations.count], at: time)
            default: time = time + .milliseconds(byte * byte / 50)
            }
            event.time = time
            pipeline.feed([event])
            pipeline.twinOutput?.events.removeAll()
        }
        engine.detach(pipeline, at: time)
        return pipeline.isAtRest ? [] : ["state is left after the device has gone"]
    }

    private static func device(from bits: UInt8) -> DeviceDescription {
        var device = panel
        let isSet = (0..<8).map { bits >> $0 & 1 == 1 }
        if isSet[0] { device.axes[.slot] = nil }
        if isSet[1] { device.axes[.trackingID] = nil }
        if isSet[2] { device.axes[.slotX] = nil }
        if isSet[3] { device.properties = [.pointer] }
        if isSet[4] { device.properties.insert(.semiMultitouch) }
        if isSet[5] {
            for axis in [Axis.pressure, .slotPressure, .slotDistance, .toolType, .touchMajor] {
                device.axes[axis] = AxisInfo(max: 255)
            }
        }
        device.codes[.key] = Set(
            ([isSet[6] ? .left : .touch] + (isSet[7] ? [.pen] : []) + Key.fingerCounts).map(\.code))
        return device
    }
}
