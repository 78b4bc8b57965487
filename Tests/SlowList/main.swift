// A list of 200 rows that takes 50 ms to draw. scripts/measure/staleness.py reads how old each event is when it is handled.
import Glibc
import TouchClient

@MainActor final class List {
    @State var offset = Point.zero
    var selection = 0

    @RegionBuilder var body: [Region] {
        ScrollView(offset: $offset) {
            ForEach(0..<200) { row in Button("Row \(row)") { self.selection = row }.frame(height: 60) }
        }
        .simultaneousGesture(DragGesture().onChanged { _ in if drawsInHandler { usleep(50_000) } })
    }
}

let drawsInHandler = CommandLine.arguments.contains("handler")
let (list, surface) = (List(), TouchSurface(reconnects: false))
surface.onUpdate = { if !drawsInHandler { usleep(50_000) } }
surface.onEvent = { event in
    guard case .gesture(let gesture) = event else { return }
    var now = timespec()
    clock_gettime(CLOCK_MONOTONIC, &now)
    print(gesture.kind.rawValue, gesture.phase.rawValue, Double(now.tv_sec) + Double(now.tv_nsec) / 1e9 - gesture.time)
}
try await surface.run { list.body }
