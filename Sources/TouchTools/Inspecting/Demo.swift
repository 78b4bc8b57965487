import TouchRecordings

/// The regions and the made-up fingers of `touchd demo`.
package enum Demo {
    package static let regions = """
        size: [800, 480]
        regions:
          - {name: stop, frame: [50, 260, 160, 80], shape: {type: rounded_rect, radius: 16}, hit_slop: 12, critical: true, gestures: [press]}
          - {name: knob, frame: [50, 40, 160, 160], shape: circle, gestures: [{type: dial, step: 15}]}
          - {name: volume, frame: [50, 390, 720, 60], shape: capsule, gestures: [{type: slider, range: [0, 100], step: 5}]}
          - name: photo
            frame: [250, 30, 340, 320]
            gestures: [tap, {type: tap, name: zoom, count: 2}, long_press, drag, swipe, pinch, rotate]
          - name: tracks
            frame: [620, 30, 150, 320]
            grid: {row_height: 100, gap: 6}
            gestures: [scroll]
            children:
              - {name: one, gestures: [press]}
              - {name: two, gestures: [press]}
              - {name: three, gestures: [press]}
              - {name: four, gestures: [press]}
              - {name: five, gestures: [press]}

        """

    package static var recording: String {
        let arc: [(x: Int32, y: Int32)] = [(24, 47), (38, 37), (48, 23), (53, 6), (52, -11)]
        var dial: [Step] = [.down(138, 68)]
        var turn: [Step] = [.down(338, 148), .down(322, 252, finger: 1)]
        for (x, y) in arc {
            let (first, second): ((Int32, Int32), (Int32, Int32)) = ((330 + x, 200 - y), (330 - x, 200 + y))
            dial.append(.glide(100, [0: (130 + x, 120 - y)]))
            turn.append(.glide(100, [0: first, 1: second]))
        }
        dial += [.wait(100), .up]
        turn += [.wait(100), .up, .up(finger: 1)]
        let slide: [Step] = [.down(100, 432), .glide(600, [0: (340, 432)]), .wait(150), .up]
        let flick: [Step] = [.down(750, 300), .glide(250, [0: (750, 180)]), .wait(10), .up]
        let zoom = Step.tap(540, 110, thenWait: 100) + Step.tap(544, 112)
        let hold: [Step] = [.down(540, 260), .wait(700), .up]
        let swipe: [Step] = [.down(560, 320), .glide(250, [0: (300, 320)]), .wait(10), .up]
        let pinch: [Step] = [
            .down(450, 210), .down(470, 170, finger: 1), .glide(500, [0: (410, 290), 1: (510, 90)]), .wait(100), .up,
            .up(finger: 1),
        ]
        let scenes = [Step.tap(84, 322), dial, slide, flick, Step.tap(650, 200), zoom, hold, swipe, turn, pinch]
        let events = scenes.flatMap { $0 + [.wait(450)] }.events
        return EvemuWriter.header(for: .panel(named: "Demo Panel", width: 800, height: 480))
            + events.map(EvemuWriter.line).joined()
    }
}
