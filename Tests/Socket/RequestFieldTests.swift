import Testing
import TouchProtocol

struct RequestFieldTests {
    func refusal(_ op: String, field: String) -> String? {
        let filler = (0..<20).map { #""later_\#($0)":1,"# }.joined()
        let required = ["set_idle": #""idle":true,"#, "set_regions": #""regions":[],"#][op] ?? ""
        let request = Request(line: Array(#"{"op":"\#(op)",\#(required)\#(filler)"\#(field)":[]}"#.utf8))
        if case .failure(let refusal) = request.operation { return refusal.message }
        return nil
    }

    @Test(arguments: [
        ("subscribe", "region", "regions"), ("subscribe", "Types", "types"), ("set_enabled", "disabel", "disable"),
        ("set_idle", "surfaces", "surface"), ("set_regions", "surfase", "surface"), ("status", "requst", "request"),
        ("inspect", "reqeust", "request"),
    ])
    func oneSlipOfTheHandIsRefused(op: String, field: String, meant: String) {
        #expect(refusal(op, field: field) == "\(op) has no field '\(field)'; did you mean '\(meant)'?")
    }

    @Test(arguments: [
        ("subscribe", "regions_except"), ("subscribe", "reasons"), ("set_enabled", "enable_for"),
        ("set_enabled", "visible"),
        ("set_idle", "idle_after"), ("set_idle", "id"), ("set_regions", "surface_id"), ("status", "regions"),
    ])
    func anyOtherFieldIsIgnored(op: String, field: String) { #expect(refusal(op, field: field) == nil) }
}
