import TouchCore
import TouchSystem
import TouchValues

/// A screen of the running desktop, as `wlr-randr` lists it.
struct DesktopOutput {
    let name: String
    /// How far the output is turned, or nil if it is mirrored.
    private(set) var quarterTurns: Int? = 0
    private var origin = SurfacePoint.zero
    private var pixels: Size?
    private var scale = 1.0

    /// Where the output lies, in the desktop's own units.
    var frame: Rect {
        let size = (pixels ?? Size(width: 1, height: 1)) * (1 / scale)
        return Rect(origin: origin, size: (quarterTurns ?? 0) % 2 == 0 ? size : size.turned)
    }

    /// The desktop's outputs, or nil if no compositor answers.
    static func current() -> [DesktopOutput]? {
        let sockets = Files.names(in: "/run/user").flatMap { user in
            Files.names(in: "/run/user/" + user).filter { $0.hasPrefix("wayland-") }.map { "/run/user/\(user)/\($0)" }
        }
        let displays =
            [ThisProcess.variable("WAYLAND_DISPLAY")].compactMap { $0 }
            + sockets.filter { Files.kind(of: $0) == .socket }
        for display in displays {
            let listing = ChildProcess.output(of: ["timeout", "5", "wlr-randr"], adding: ["WAYLAND_DISPLAY": display])
            if let outputs = listing.map(all), !outputs.isEmpty { return outputs }
        }
        return nil
    }

    /// How many screens the kernel sees, for when no compositor answers.
    static var connectedCount: Int {
        Files.names(in: "/sys/class/drm").count {
            Files.text(of: "/sys/class/drm/\($0)/status")?.trimmed == "connected"
        }
    }

    /// The outputs that are on.
    static func all(in listing: String) -> [DesktopOutput] {
        var outputs: [DesktopOutput] = []
        for line in listing.split(whereSeparator: \.isNewline) {
            let words = line.split(separator: " ").map(String.init)
            if line.first != " " {
                outputs.append(DesktopOutput(name: words.first ?? ""))
            } else if words.count > 1 && !outputs.isEmpty {
                outputs[outputs.count - 1].take(words)
            }
        }
        return outputs.filter { $0.pixels != nil }
    }

    private init(name: String) { self.name = name }

    private mutating func take(_ words: [String]) {
        func pair(_ word: String) -> (Double, Double)? {
            let numbers = word.split { $0 == "x" || $0 == "," }.compactMap { Double(decimal: $0) }
            return numbers.count == 2 ? (numbers[0], numbers[1]) : nil
        }
        switch words[0] {
        case "Position:": origin = pair(words[1]).map(SurfacePoint.init) ?? origin
        case "Transform:": quarterTurns = ["normal", "90", "180", "270"].firstIndex(of: words[1])
        case "Scale:": scale = max(Double(decimal: words[1]) ?? 1, 0.01)
        default: if words.last?.hasSuffix("current)") == true { pixels = pair(words[0]).map(Size.init) }
        }
    }
}
