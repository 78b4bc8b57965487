import Glibc
import TouchClient

/// A button that lights up while it is pressed, counts its presses, and stops for good after a long one.
@main @MainActor
final class Counter {
    @State private var isPressed = false
    private var presses = 0
    private var isStopped = false
    private var shown = ""

    @RegionBuilder private var body: [Region] {
        Button(isPressed: $isPressed) { self.presses += 1 }
            .frame(width: 200, height: 200, alignment: .center)
            .contentShape(.circle)
            .hitSlop(.mm(2))
            .onLongPressGesture(minimumDuration: 1) { self.isStopped = true }
    }

    private func draw() {
        let picture = isStopped ? "stopped at \(presses)" : isPressed ? "[\(presses)]" : " \(presses)"
        guard picture != shown else { return }
        shown = picture
        print(picture)
        fflush(nil)
    }

    static func main() async throws {
        let (counter, surface) = (Counter(), TouchSurface())
        surface.onUpdate = {
            counter.draw()
            if counter.isStopped { surface.stop() }
        }
        try await surface.run { counter.body }
    }
}
