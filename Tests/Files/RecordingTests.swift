import Foundation
import TestSupport
import Testing
import TouchCore
import TouchRecordings
import TouchValues

let repository = URL(fileURLWithPath: #filePath).deletingLastPathComponent().deletingLastPathComponent()
    .deletingLastPathComponent()

func text(of path: String) throws -> String {
    try String(contentsOf: repository.appendingPathComponent(path), encoding: .utf8)
}

struct RecordingTests {
    static let formats = ["evemu", "evtest", "libinput"]

    func sample(_ format: String) throws -> String { try text(of: "Tests/Fuzz/seeds/\(format)/tap-and-drag") }

    func read(_ bytes: some Sequence<UInt8>) throws -> (device: DeviceDescription, events: [InputEvent]) {
        let recording = try Recording(bytes: Array(bytes))
        var events: [InputEvent] = []
        while let event = try recording.next() { events.append(event) }
        return (recording.device, events)
    }

    @Test(arguments: formats, ["\n", "\r\n", "\r"]) func everyFormatGivesTheSameGestures(
        format: String, lineEnd: String
    ) throws {
        let (device, events) = try read(sample(format).replacing("\n", with: lineEnd).utf8)
        #expect((device.name, device.vendor, device.product) == ("Seed # Panel", 0x1234, 0xabcd))
        #expect(
            try Rig("{name: pad, gestures: [tap, swipe]}", settings: "size: [256, 256]").play(events, on: device) == [
                "50 pad tap ended 100,60", "440 pad swipe ended 90,60 right",
            ])
    }

    @Test(arguments: formats) func windowsEncodingsAreRead(format: String) throws {
        let plain = try sample(format)
        #expect(try read(#require(plain.data(using: .utf16))).events == read(plain.utf8).events)
        #expect(try read(("\u{feff}" + plain).utf8).events == read(plain.utf8).events)
    }

    @Test(arguments: formats) func aFileCutOffAnywhereInItsLastEventsKeepsItsWholeFrames(format: String) throws {
        let bytes = Array(try sample(format).utf8)
        let whole = try read(bytes).events
        for missing in 1..<120 {
            let frames = try read(bytes.dropLast(missing)).events.split(omittingEmptySubsequences: false) {
                $0.is(.report)
            }.dropLast()
            #expect(frames.count >= 3 && whole.split { $0.is(.report) }.starts(with: frames))
        }
    }

    @Test(arguments: [
        ("E: 0.000001 0003 0035 12x\n", 1, "'12x'"), ("N: a\nA: 35 0 99999999999 0 0\n", 2, "32 bits"),
        ("Event: time 1.0, -- SYN_REPORT --\n", 1, "no recording"),
        ("Look:\n[ 70.1] /dev/input/event1: EV_ABS  ABS_MT_POSITION_X  00000159\n", 2, "getevent"),
        ("/dev/input/event1: 0003 0035 00000159\n", 1, "getevent"),
        ("> -event5   TOUCH_DOWN   +1.2s 0 (0) 50.00/50.00\n", 1, "debug-events"),
        ("event at 1337197425.477835, code 00, type 03, val 04\n", 1, "python-evdev"),
        ("time 1337016188.396030 type 3 (EV_ABS), code 0    (ABS_X), value 1\n", 1, "python-evdev"),
        ("dear diary\n", 1, "no recording"), ("N: Keyboard\nB: 01 ff\n", 1, "no touch axes"),
        ("\n\n" + String(repeating: "x", count: 70000), 3, "64 KiB"),
    ])
    func aBrokenRecordingNamesItsLineAndCause(text: String, line: Int, cause: String) {
        let error = thrown(Diagnostic.self) { try read(text.utf8) }
        #expect(error?.mark.line == line && error?.message.contains(cause) == true, "\(String(describing: error))")
    }

    @Test func aClockThatIsSetBackDoesNotSquashWhatFollows() throws {
        let events = try read(
            (EvemuWriter.header(for: Rig.panel) + "E: 100.0 0 0 0\nE: 101.0 0 0 0\nE: 7.0 0 0 0\nE: 7.5 0 0 0\n").utf8
        ).events
        #expect(events.map(\.time.seconds) == [0, 1, 1, 1.5])
    }

    @Test func whatIsWrittenIsReadBack() throws {
        var device = Rig.panel
        device.udev = [DeviceDescription.portProperty: "usb-0:1", DeviceDescription.calibrationProperty: "0 1 0 1 0 0"]
        (device.paths, device.initialState) = (
            ["/dev/input/event9"], [InputEvent(.slot, 3), InputEvent(.trackingID, -1)]
        )
        device.codes[.absolute] = Set(device.axes.keys.map(\.code))
        #expect(try read(EvemuWriter.header(for: device).utf8).device == device)
    }

    @Test(arguments: FuzzTarget.allCases) func theFuzzersSeedsAndFindingsBreakNoPromise(target: FuzzTarget) throws {
        let files = try FileManager.default.contentsOfDirectory(
            at: repository.appendingPathComponent("Tests/Fuzz/seeds/\(target)"), includingPropertiesForKeys: nil)
        #expect(!files.isEmpty)
        for file in files { #expect(try target.run(Array(Data(contentsOf: file))) == [], "\(file.lastPathComponent)") }
    }
}
