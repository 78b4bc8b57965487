import Glibc
import TouchClient

/// A button that lights up while it is pressed, counts its presses, and stops for good after a long one.
@main @MainActor
final class Counter {
    @GestureState private var isPressed = false
    private var presses = 0
    private var isStopped = false
    private var shown = ""

    @RegionBuilder private var body: [Region] {
        Region("button")
            .frame(width: 200, height: 200, alignment: .center)
            .contentShape(.circle)
            .hitSlop(.mm(2))
            .gesture(TapGesture().onEnded { self.presses += 1 }, isEnabled: !isStopped)
            .gesture(
                LongPressGesture(minimumDuration: 1)
                    .updating($isPressed) { pressing, state, _ in state = pressing }
                    .onEnded { _ in self.isStopped = true },
                isEnabled: !isStopped)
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
