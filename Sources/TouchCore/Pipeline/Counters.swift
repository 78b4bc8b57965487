/// What `status` counts of the input.
package struct Counters {
    package var frames = 0
    package var overflows = 0
    package var ghosts = 0

    package static func + (left: Counters, right: Counters) -> Counters {
        Counters(
            frames: left.frames + right.frames, overflows: left.overflows + right.overflows,
            ghosts: left.ghosts + right.ghosts)
    }
}
