import Glibc
import TouchCore
import TouchValues

extension SVG {
    /// A slider's thumb or a dial's pointer at its value, and a tick at each of a list's snap points.
    func marks(of region: Region) -> String {
        func line(from start: SurfacePoint, by step: Vector, width: Double) -> String {
            #"<polyline points="\#(list([start, start + step]))" stroke-width="\#(numbers(width))" stroke-linecap="butt" opacity="0.4"/>"#
        }
        let (frame, size) = (region.frame, region.frame.size)
        var marks = ""
        if let content = region.scroll {
            func ticks(every snap: Double, from offset: Double, within length: Double) -> [Double] {
                guard snap >= 4 * pixel else { return [] }
                let first = (offset / snap).rounded(.up) * snap - offset
                return Array(stride(from: first, through: min(length, 800 * pixel), by: snap))
            }
            for x in ticks(every: content.snap.x, from: content.offset.x, within: size.width) {
                marks += line(from: frame.min + Vector(x: x, y: 0), by: Vector(x: 0, y: 10 * pixel), width: 3 * pixel)
            }
            for y in ticks(every: content.snap.y, from: content.offset.y, within: size.height) {
                marks += line(from: frame.min + Vector(x: 0, y: y), by: Vector(x: 10 * pixel, y: 0), width: 3 * pixel)
            }
        }
        guard let control = region.value else { return marks }
        let share = control.spec.range.share(of: control.current)
        switch control.spec.form {
        case .dial(let sweep):
            let (angle, radius) = ((share - 0.5) * sweep * .pi / 180, min(size.width, size.height) / 2)
            let arm = Vector(x: sin(angle), y: -cos(angle)) * (radius / 2)
            return marks + line(from: frame.center + arm, by: arm, width: 4 * pixel)
        case .slider(let isVertical, _):
            let (length, thumb) = control.spec.lengths(in: frame, layout.metrics) ?? (0, 0)
            let middle = thumb / 2 + share * (length - thumb)
            let start = isVertical ? Vector(x: 0, y: length - middle) : Vector(x: middle, y: 0)
            let across = isVertical ? Vector(x: size.width, y: 0) : Vector(x: 0, y: size.height)
            return marks + line(from: frame.min + start, by: across, width: max(thumb, 4 * pixel))
        }
    }
}
