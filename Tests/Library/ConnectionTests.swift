import Foundation
import Testing
import TouchProtocol
import TouchSystem
import TouchValues

@testable import TouchClient

/// The library against a daemon that is slow, restarts, or loses a surface.
@MainActor struct ConnectionTests {
    @MainActor final class Conversation {
        let session = Session(surface: nil)
        private var requests: [JSON] = []

        func connect(stateID: String) {
            session.close()
            session.open { [unowned self] in requests += [try? JSONParser.parse($0)].compactMap { $0 } }
            say(#"{"type":"hello","state_id":"\#(stateID)"}"#)
        }

        func say(_ lines: String...) {
            for line in lines {
                take(line)
                while session.openQuestions > 0 { take(#"{"type":"reply","request":"layout","ok":true}"#) }
            }
        }

        private func take(_ line: String) {
            #expect(Message(line: Array(line.utf8)).map { session.take($0) == nil } == true)
        }

        /// The changes that have been asked for since the last call.
        func changes() -> [String] {
            defer { requests = [] }
            return requests.map {
                [$0["op"], $0["surface"], $0["region"]].compactMap { $0?.string }.joined(separator: " ")
            }
            .filter { $0.hasPrefix("set_") }
        }
    }

    @Test func theFilesStateIsRestoredOnlyIfTheDaemonHasLostIt() throws {
        let talk = Conversation()
        talk.connect(stateID: "a")
        try talk.session.setEnabled(enable: ["two"], disable: [])
        talk.say(#"{"type":"reply","request":"page","ok":true}"#)
        #expect(talk.changes() == ["set_enabled"])
        talk.connect(stateID: "a")
        #expect(talk.changes() == [])
        talk.connect(stateID: "b")
        #expect(talk.changes() == ["set_enabled"])
    }

    @Test func regionsFollowARenamedSurfaceAndWaitForOneThatHasGone() {
        let talk = Conversation()
        let (changed, accepted) = (#"{"type":"regions_changed"}"#, #"{"type":"reply","request":"regions","ok":true}"#)
        talk.session.run { [Region("own")] }
        talk.connect(stateID: "a")
        talk.say(
            accepted, #"{"type":"error","code":"regions_removed","surface":"a","renamed_to":"b"}"#, changed, accepted)
        talk.say(changed, #"{"type":"error","code":"regions_removed","surface":"b"}"#, changed)
        talk.say(
            #"{"type":"reply","request":"regions","ok":false,"error":{"code":"unknown_surface"}}"#, changed, accepted)
        #expect(talk.changes() == ["set_regions", "set_regions b", "set_regions b", "set_regions b"])
    }

    @Test func aLatePressDoesNotActAndOnlyWantedRegionsArrive() async throws {
        func line(_ region: String, _ phase: String) -> String {
            #"{"type":"press","gesture":"g","region":"\#(region)","id":1,"phase":"\#(phase)","time":900}"#
        }
        let lines = [
            #"{"type":"hello","time":1000}"#, line("other", "began"), line("go", "began"), line("go", "ended"),
        ]
        for (maxAge, end) in [(5, "cancelled"), (nil, "ended")] as [(Double?, String)] {
            var phases: [String] = []
            let events = TouchEvents(
                socketPath: try send(lines: lines), regions: ["g*"], reconnects: false, maxAge: maxAge)
            for await case .gesture(let gesture) in events { phases.append(gesture.phase.rawValue) }
            #expect(phases == ["began", end])
        }
    }

    @Test func aDaemonThatDoesNotReadHoldsUpNothingAndLaterGetsWholeLines() async throws {
        let path = "/tmp/touchd-test-\(UUID()).sock"
        let (listener, surface) = (try Listener(at: path), TouchSurface(socketPath: path, reconnects: false))
        let run = Task { try await surface.run {} }
        let names = (0..<2000).map { String(repeating: "x", count: 300) + "\($0)" }
        while (try? surface.setEnabled(enable: names)) == nil { try await Task.sleep(for: .milliseconds(1)) }
        try surface.setLocked(true)
        let daemon = try listener.descriptor.accept()
        var bytes: [UInt8] = []
        while bytes.count(where: { $0 == 10 }) < 5 {
            try await Task.sleep(for: .milliseconds(1))
            _ = try? daemon.read(into: &bytes, limit: 1 << 18)
        }
        surface.stop()
        try await run.value
        let operations = try bytes.split(separator: 10).map { try JSONParser.parse(Array($0))["op"]?.string }
        #expect(operations == ["layout", "subscribe", "set_enabled", "layout", "set_locked"])
    }
}
