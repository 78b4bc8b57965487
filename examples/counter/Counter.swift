import Glibc
import TouchClient

/// A button that counts its presses, and starts over after a long one.
struct Counter: Component {
    @State private var presses = 0

    var body: some Component {
        Button {
            presses += 1
        } label: {
            Circle().frame(width: 200, height: 200)
        }
        .named("counter")
        .data("\(presses)")
        .hitSlop(.mm(2))
        .onLongPressGesture(minimumDuration: 1) { presses = 0 }
        .position(x: .percent(50), y: .percent(50))
    }
}

@main @MainActor
enum Program {
    static func main() async throws {
        let surface = TouchSurface()
        var shown = ""
        // The picture is one line of text, with brackets while the button is pressed.
        surface.onUpdate = {
            guard let button = surface.visibleRegions.first(where: { $0.name == "counter" }),
                let count = button.data.string
            else { return }
            let picture = button.isPressed ? "[\(count)]" : " \(count)"
            guard picture != shown else { return }
            shown = picture
            print(picture)
            fflush(nil)
        }
        try await surface.run { Counter() }
    }
}
