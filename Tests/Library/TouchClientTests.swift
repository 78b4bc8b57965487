import Foundation
import Testing
import TouchRecordings
import TouchSystem

@testable import TouchClient

@MainActor @Suite(.serialized, .timeLimit(.minutes(10)))
final class TouchClientTests {
    var log: [String] = []
    @GestureState var offset = 0.0

    func note(_ word: String, _ point: Point? = nil) {
        log.append(word + (point.map { " \($0.x.brief),\($0.y.brief)" } ?? ""))
    }

    func run(_ steps: [Step], file: String = "", @RegionBuilder _ content: @escaping @MainActor () -> [Region])
        async throws
    {
        try await TouchSurface(socketPath: serve(steps, regions: file), reconnects: false).run(content)
    }

    @Test func tapsComeInEachCoordinateSpace() async throws {
        try await run(Step.tap(310, 220, thenWait: 500) + Step.tap(301, 201)) {
            Region {
                Region().frame(x: 200, y: 150, width: 100, height: .mm(20)).contentShape(.rect(cornerRadius: 10))
                    .onTapGesture { self.note("local", $0) }
                    .simultaneousGesture(
                        SpatialTapGesture(coordinateSpace: .global).onEnded { self.note("global", $0.location) }
                    )
                    .simultaneousGesture(
                        SpatialTapGesture(coordinateSpace: .named("card")).onEnded { self.note("card", $0.location) })
            }
            .frame(x: 100, y: 50, width: .percent(60), height: 400).coordinateSpace(name: "card")
        }
        #expect(log == ["local 10,20", "global 310,220", "card 210,170"])
    }

    @Test func handlersAttachToTheFilesRegionsInTheSpaceTheyAskFor() async throws {
        let file =
            "{name: card, frame: [100, 50, 600, 400], children: [{name: key, frame: [10, 10, 99, 99], gestures: [{type: tap, space: global}]}]}"
        try await run(Step.tap(120, 70), file: file) {
            Region(inFile: "key").onTapGesture { self.note("local", $0) }.onTapGesture(count: 2) { self.note("double") }
                .onTapGesture(coordinateSpace: .named("card")) { self.note("card", $0) }
        }
        #expect(log == ["local 10,10", "card 20,20"])
    }

    @Test func aLongPressSaysWhenItIsPressing() async throws {
        try await run(Step.tap(9, 9, thenWait: 50) + [.down(9, 9), .wait(600), .up]) {
            Region().onLongPressGesture {
                self.note("done")
            } onPressingChanged: {
                self.note("pressing \($0)")
            }
        }
        #expect(log == ["pressing true", "pressing false", "pressing true", "pressing false", "done"])
    }

    @Test func onTouchGivesWholePointsAndLeavesOutAnEndOutside() async throws {
        try await run([.down(20, 20), .wait(10), .move(30, 20), .wait(10), .move(500, 20), .wait(10), .up]) {
            Region().frame(x: 0.4, width: 100, height: 100).onTouch { self.note("all", $0) }
                .onTouch(type: .ended, limitToBounds: false) { self.note("free", $0) }
        }
        #expect(log == ["all 20,20", "all 30,20", "free 500,20"])
    }

    @Test func stateIsResetAndOnEndedIsSilentWhenAGestureIsCancelled() async throws {
        try await run([.down(100, 100), .wait(10), .move(150, 100)]) {
            Region().gesture(
                DragGesture().updating(self.$offset) { value, state, _ in state = value.translation.width }
                    .onChanged { _ in self.note("offset \(self.offset)") }.onEnded { _ in self.note("ended") })
        }
        #expect(log == ["offset 50.0"] && offset == 0)
    }

    @Test func aSequenceEndsWithOrWithoutItsDrag() async throws {
        let press: [Step] = [.down(100, 100), .wait(600)]
        try await run(
            press + [.move(150, 100), .wait(10), .up, .wait(10)] + press + [.up, .wait(10)] + Step.tap(9, 9)
        ) {
            Region().gesture(
                LongPressGesture().sequenced(before: DragGesture()).onEnded {
                    if case .second(true, let drag) = $0 { self.note("ended \(drag?.translation.width ?? 0)") }
                })
        }
        #expect(log == ["ended 50.0", "ended 0.0"])
    }

    @Test func compositionsAndConditions() async throws {
        let twist: [Step] = [
            .down(400, 300), .down(600, 300, finger: 1), .glide(10, [0: (500, 100), 1: (500, 500)]), .wait(10), .up,
            .up(finger: 1), .wait(500),
        ]
        try await run(twist + Step.tap(9, 9, thenWait: 50) + Step.tap(9, 9, thenWait: 500) + Step.tap(9, 9)) {
            Region()
                .gesture(
                    MagnifyGesture().simultaneously(with: RotateGesture()).onEnded {
                        self.note("\($0.first?.magnification ?? 0) \($0.second?.rotation.degrees ?? 0)")
                    }
                )
                .gesture(
                    TapGesture(count: 2).exclusively(before: TapGesture()).onEnded {
                        if case .first = $0 { self.note("double") } else { self.note("single") }
                    }
                )
                .highPriorityGesture(TapGesture().onEnded { self.note("off") }, isEnabled: false)
        }
        #expect(log == ["2.0 90.0", "double", "single"])
    }

    @Test func theWellKnownClickGestureFiresThroughTheDaemon() async throws {
        try await run(Step.tap(30, 40, thenWait: 50) + Step.tap(30, 40, thenWait: 500) + Step.tap(9, 9)) {
            Region().gesture(ClickGesture(count: 2).onEnded(perform: { self.note("click", $0) }))
                .simultaneousGesture(OpaqueGesture { self.note("opaque") })
        }
        #expect(log.sorted() == ["click 30,40", "opaque"])
    }

    @Test func aDragOutlastsANewRegionThroughTheDaemon() async throws {
        let steps: [Step] = [.down(100, 350), .glide(400, [0: (500, 350)]), .wait(10), .up]
        try await TouchSurface(socketPath: serve(steps, speed: 1), reconnects: false).run {
            if !self.log.isEmpty { Region() }
            for row in 0..<3 {
                Region().frame(y: row * 200, width: 1000, height: 200).coordinateSpace(name: "row").gesture(
                    DragGesture(coordinateSpace: .named("row")).onChanged { _ in self.log = ["changed"] }
                        .onEnded { self.note("ended", $0.location) })
            }
        }
        #expect(log == ["changed", "ended 500,150"])
    }

    @Test func eventsThatHaveWaitedAreOneBatchWithOnlyTheNewestChanges() async throws {
        let lines = ["began 1", "changed 1", "began 2", "changed 2", "changed 1", "changed 1", "ended 1", "changed 2"]
        let path = try send(
            lines: [#"{"type":"reply","request":"layout","ok":true}"#]
                + lines.enumerated().map { index, line in
                    let (phase, id) = (line.dropLast(2), line.suffix(1))
                    return #"{"type":"drag","gesture":"client:drag.0.0","region":"a","phase":"\#(phase)","id":\#(id),"#
                        + #""time":0,"location":{"x":\#(index),"y":0}}"#
                })
        let surface = TouchSurface(socketPath: path, reconnects: false)
        surface.onUpdate = { self.note("draw") }
        try await surface.run {
            let _ = self.note("content")
            Region("a").gesture(
                DragGesture().onChanged { self.note("\($0.location.x)") }.onEnded { _ in self.note("ended") })
        }
        #expect(log == ["content", "0.0", "2.0", "5.0", "ended", "7.0", "content", "draw", "content", "draw"])
    }

    @Test func aRepeatThatHasWaitedTooLongIsDropped() async throws {
        let path = try send(
            lines: [("began", 0), ("changed", 7), ("ended", 7)].map { phase, repeats in
                #"{"type":"press","gesture":"press","region":"a","phase":"\#(phase)","id":1,"time":0,"repeats":\#(repeats)}"#
            })
        for await case .gesture(let event) in TouchEvents(socketPath: path, reconnects: false) {
            note(event.phase.rawValue)
        }
        #expect(log == ["began", "ended"])
    }

    @Test func regionsAreDeclaredAgainAfterTheDaemonComesBack() async throws {
        let path = try await serve(Step.tap(1, 1))
        let surface = TouchSurface(socketPath: path)
        surface.onEvent = { event in
            if case .disconnected = event, self.log.count == 1 { Task { try await serve(Step.tap(2, 2), at: path) } }
        }
        try await surface.run {
            Region().onTapGesture { point in
                self.note("tap", point)
                if self.log.count == 2 { surface.stop() }
            }
        }
        #expect(log == ["tap 1,1", "tap 2,2"])
    }

    @Test func swiftUIsZeroesAndInfinitiesAreTaken() async throws {
        try await run([.down(9, 9), .wait(9000), .up]) {
            Region().frame(width: .infinity, height: 50)
                .onLongPressGesture(minimumDuration: .infinity, maximumDistance: .infinity) {
                    self.note("done")
                } onPressingChanged: {
                    self.note("\($0)")
                }
            Region().frame(width: 0, height: 50).onTapGesture { self.note("collapsed") }
        }
        #expect(log == ["true", "false"])
    }

    @Test func aHangUpJustAfterALineIsNeverMissed() async throws {
        for round in 0..<1000 {
            var ends: [Int32] = [0, 0]
            try #require(socketpair(AF_UNIX, Int32(SOCK_STREAM.rawValue | SOCK_NONBLOCK.rawValue), 0, &ends) == 0)
            let (reader, writer) = (Descriptor(ends[0]), ends[1])
            Thread.detachNewThread {
                for pause in [round % 60, round * 7 % 60] {
                    usleep(UInt32(pause))
                    write(writer, "\n", 1)
                }
                close(writer)
            }
            var bytes: [UInt8] = []
            while !Task.isCancelled, (try? reader.read(into: &bytes, limit: 2)) != 0 {
                await Link.wait(on: reader)
            }
            try #require(bytes == [10, 10] && !Task.isCancelled)
        }
    }

    @Test func aSurfaceThatTheDaemonLacksIsThrown() async throws {
        await #expect {
            try await TouchSurface("other", socketPath: serve([]), reconnects: false).run { Region("a") }
        } throws: {
            ($0 as? TouchError)?.code == "unknown_surface"
        }
    }

    @Test func eventsAreTypedAndWhatIsUnknownIsTolerated() async throws {
        let path = try send(lines: [
            #"{"type":"weather"}"#, "not json", #"{"type":"wave","gesture":"g","phase":"cresting","new":[1]}"#,
        ])
        for await event in TouchEvents(socketPath: path, reconnects: false) {
            if case .unknown(let type, _) = event { note(type) }
            if case .gesture(let gesture) = event { note("\(gesture.kind.rawValue) \(gesture.phase.rawValue)") }
        }
        #expect(log == ["weather", "wave cresting"])
    }
}
