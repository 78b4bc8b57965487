import TouchConfig
import TouchCore
import TouchProtocol
import TouchTools
import TouchValues

/// The options that several commands have.
extension Command.Option {
    static var config: Self {
        Self("config", "FILE", "The region file (default: /etc/touchd/regions.yaml, else a built-in one)")
    }
    static var socket: Self { Self("socket", "PATH", "The daemon's socket") }
    static var json: Self { Self("json", nil, "Print JSON") }
    static var surface: Self { Self("surface", "NAME", "Use this surface of the region file") }
    static var size: Self { Self("size", "WxH", "The size in points, in place of the region file's") }
    static var enable: Self { Self("enable", "REGION", "Take this region as enabled; may be repeated", repeats: true) }
    static var disable: Self {
        Self("disable", "REGION", "Take this region as disabled; may be repeated", repeats: true)
    }
    static var explain: Self {
        Self("explain", nil, "Say on stderr what each contact hit, and why each gesture won or failed")
    }
    static var speed: Self {
        Self("speed", "N", "Play N times as fast; 'max' goes as fast as the slowest client reads", choices: ["max"])
    }
}

/// What those options stand for.
extension Arguments {
    /// Says what is wrong with the file, if anything is.
    func configuration() throws(CommandError) -> Configuration {
        let file = ConfigFile(path: self["config"])
        return try reporting(on: file.path, file.load)
    }

    /// The configuration with the regions of `--enable` and `--disable` switched.
    func switching(_ configuration: Configuration) throws(CommandError) -> Configuration {
        let (enable, disable) = (Set(all("enable")), Set(all("disable")))
        if let both = enable.intersection(disable).min() {
            throw .usage("\(both.quoted) is given to both --enable and --disable")
        }
        return try configuration.switching(on: enable, off: disable)
    }

    /// The surface that `--surface` names, or nil if the device is to decide.
    func surfaceName(in configuration: Configuration) throws(CommandError) -> String? {
        has("surface") ? try surface(of: configuration).name : nil
    }

    /// The surface that `--surface` names, or else the first.
    func surface(of configuration: Configuration) throws(CommandError) -> SurfaceSpec {
        let name = self["surface"]
        if let surface = configuration.surfaces.first(where: { name == nil || $0.name == name }) { return surface }
        guard let name else { throw .failure("the region file has no surface") }
        throw .failure(
            Spelling.unknown("surface", name, among: configuration.surfaces.map(\.name))
        )
    }

    /// A surface's regions, placed with no device. What only a device could tell is assumed, and said.
    func layout(of configuration: Configuration) throws(CommandError) -> Layout {
        var surface = try surface(of: configuration)
        surface.settings.geometry.size = try size() ?? surface.settings.geometry.size
        let metrics = surface.assumedMetrics
        if surface.settings.geometry.statedSize == nil {
            Console.say(
                "touchd: warning: the surface has no 'size', so \(metrics.size.width.brief) x \(metrics.size.height.brief) is assumed; give --size"
            )
        }
        return Layout([RegionList(surface.regions)], metrics: metrics)
    }

    func size() throws(CommandError) -> Size? {
        try value("size", "a width and a height, such as 800x480") { text in
            let sides = text.split { $0 == "x" || $0 == "," }.map { Double(decimal: $0) ?? 0 }
            return sides.count == 2 && sides.allSatisfy((0.001...1e6).contains)
                ? Size(width: sides[0], height: sides[1]) : nil
        }
    }

    /// The value of `--for`.
    func duration() throws(CommandError) -> Interval? {
        try value("for", "a duration with its unit, such as 30s or 2min", Interval.init(text:))
    }

    /// The value of `--speed`, or nil for `max`.
    func speed() throws(CommandError) -> Double? {
        guard self["speed"] != "max" else { return nil }
        return try value("speed", "a number above 0, or max") { Double(decimal: $0).flatMap { $0 >= 1e-6 ? $0 : nil } }
            ?? 1
    }

    var daemon: RemoteDaemon { RemoteDaemon(socket: self["socket"]) }
}
