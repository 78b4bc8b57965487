import TouchValues

/// Why a touch that the device reports is no contact, in the words of `--explain`.
package enum Omission: String {
    case alreadyDown = "it was already down when the device was opened, or when input was lost"
    case withinOneFrame = "it came and went within one frame"
    case hoveringAtDistance = "it hovers (ABS_MT_DISTANCE is above 0)"
    case hoveringWithoutKey = "it hovers (BTN_TOUCH is 0)"
    case hoveringWithoutSize = "it hovers (ABS_MT_TOUCH_MAJOR is 0)"
    case hoveringPen = "it is a pen that hovers"
    case tooLight = "its pressure is below 'min_pressure'"
    case palm = "the device calls it a palm"
    case dial = "the device calls it a dial"
    case tooLarge = "it is a palm by 'palm_size'"
    case besidePen = "it is a palm by 'pen_priority', since a pen is in range"
    case outOfRange = "it is far outside the device's 'range'"
    case tooMany = "it is beyond the limit of 64 contacts (15 on protocol A)"
    case noPosition = "it has no position"
    case tooBrief = "it lifted before 'min_contact'"
    case bounce = "it is a bounce, which 'debounce' joins to the contact before it"
    case cancelledEarly = "it was cancelled before it had landed"
}

/// Hears of each touch that is left out. It is nil unless someone has asked for explanations.
package typealias OmissionHandler = (Omission, Instant) -> Void
