import TestSupport
import Testing
import TouchConfig
import TouchCore
import TouchValues

/// The limits on what regions cost together.
struct LimitTests {
    func refusal(_ regions: String) -> String? {
        thrown(Diagnostics.self) { try Rig.configuration(regions) }?.firstError.message
    }

    func list(_ count: Int, _ item: (Int) -> String) -> String { (0..<count).map(item).joined(separator: ", ") }

    @Test func theGesturesOfARegionAndItsAncestorsCountTogether() {
        func nested(_ inner: Int) -> String {
            "{name: a, gestures: [\(list(200) { _ in "drag" })], children: [{name: b, gestures: [\(list(inner) { _ in "tap" })]}]}"
        }
        #expect(refusal(nested(56)) == nil)
        #expect(refusal(nested(57))?.hasPrefix("region 'b' and its ancestors have more than the limit of 256") == true)
        #expect(refusal("{name: a, gestures: [tap, {type: tap, count: 100}]}") == nil)
        #expect(refusal("{name: a, gestures: [tap, tap, {type: tap, count: 100}]}")?.contains("'count'") == true)
    }

    @Test func shapesCountOnlyWhereTheyOverlap() {
        let shape = "shape: ellipse, hit_slop: 1, gestures: [tap]"
        #expect(refusal(list(101) { "{name: r\($0), \(shape)}" })?.contains("limit of 2,000 shapes") == true)
        #expect(refusal(list(900) { "{name: r\($0), frame: [\($0), 0, 1, 600], \(shape)}" }) == nil)
        #expect(refusal(list(3000) { "{name: r\($0), gestures: [tap]}" }) == nil)
    }

    @Test func clientsShareTheirLimits() throws {
        let engine = try Rig("").engine
        func refusals(_ regions: [RegionSpec]) -> [String] {
            (1...3).compactMap { client in
                thrown(ChangeError.self) {
                    try engine.setRegions(regions, on: engine.surfaces[0], by: .client(client), at: .zero)
                }?.message
            }
        }
        let circles = try Rig.configuration(list(900) { "{name: r\($0), shape: circle, gestures: [tap]}" })
        #expect(refusals(circles.surfaces[0].regions).map { $0.contains("2,000 shapes") } == [true])
        let heavy = (0..<200).map { index in
            var region = RegionSpec(name: "r\(index)")
            region.gestures = Array(repeating: GestureSpec(.drag), count: 256)
            return region
        }
        #expect(refusals(heavy).map { $0.contains("128 MiB") } == [true])
    }
}
