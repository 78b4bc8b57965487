// Prints what one move of a scrolling finger costs a Swift program, from the touch to the regions that it draws.
import TouchClient
import TouchTesting

struct List: Component {
    let count: Int
    @State private var offset = Point.zero

    var body: some Component {
        ScrollView(offset: $offset) { ForEach(0..<count) { Button("Row \($0)") {}.frame(height: 60) } }
    }
}

print("| rows | microseconds for each move |\n|---|---|")
for count in [20, 2000] {
    let surface = TouchSurface()
    var drawn = 0
    surface.onUpdate = { drawn += surface.visibleRegions.count }
    let screen = try TestScreen(width: 800, height: 480, surface: surface) { List(count: count) }
    try screen.play([.down(x: 100, y: 400), .glide(to: [0: Point(x: 100, y: 300)], seconds: 0.1)])
    let time = try ContinuousClock().measure {
        for y in Array(repeating: [100.0, 300], count: 10).joined() {
            try screen.play([.glide(to: [0: Point(x: 100, y: y)], seconds: 1)])
        }
    }
    precondition(drawn > 2000 * 8, "the moves have not been drawn")
    print("| \(count) | \(Int(time / .microseconds(2000))) |")
}
