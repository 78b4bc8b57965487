import TestSupport
import Testing
import TouchRecordings

struct SplitThumbTests {
    /// A second contact lands `distance` points from a resting one of that `age`, and stays for `time`.
    func steps(age: Int32 = 100, distance: Int32 = 50, time: Int32) -> [Step] {
        [
            .down(100, 100), .wait(age), .down(100 + distance, 100, finger: 1), .wait(time), .up(finger: 1), .wait(10),
            .up,
        ]
    }

    @Test func aBriefSplitNeitherTapsNorCancelsTheDrag() throws {
        let gestures = "{type: tap, multitouch: true}, {type: drag, min_distance: 0}, pinch"
        #expect(
            try play(gestures: gestures, steps(time: 59)) == [
                "0 pad drag began 100,100 by=0,0", "169 pad drag ended 100,100 by=0,0",
            ])
    }

    @Test func touchHearsOfItAtOnceAndOthersAfter60Milliseconds() throws {
        #expect(
            try play(gestures: "{type: touch, multitouch: true}, {type: long_press, fingers: 2}", steps(time: 70)) == [
                "0 pad touch began 100,100", "100 pad touch began 150,100",
                "160 pad long_press began 125,100 fingers=2", "170 pad touch ended 150,100",
                "170 pad long_press cancelled 125,100 fingers=2 (lifted)", "180 pad touch ended 100,100",
            ])
    }

    @Test(
        arguments: [(99, 50, 30, 1), (100, 51, 30, 1), (100, 50, 60, 1), (100, 50, 59, 0)]
            as [(Int32, Int32, Int32, Int)])
    func aYoungOrDistantOrLastingContactIsAFinger(age: Int32, distance: Int32, time: Int32, taps: Int) throws {
        let log = try play(gestures: "{type: tap, fingers: 2}", steps(age: age, distance: distance, time: time))
        #expect(log.count == taps)
    }
}
