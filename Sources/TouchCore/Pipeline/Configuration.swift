import TouchValues

/// All that a region file says.
package struct Configuration: Sendable {
    package var surfaces: [SurfaceSpec] = []
    /// Who may send `set_` requests, beside root and the daemon's own user. Nil for everyone who may connect.
    package var control: [(user: String, mark: Mark)]?
    /// The calibrations from the folder beside the file, in the order of their names.
    package var calibrations: [SavedCalibration] = []

    package init(surfaces: [SurfaceSpec] = []) { self.surfaces = surfaces }

    /// The first surface that takes the device. `isChosen` is for one that the user has picked, and for recordings.
    /// `screens` names the surfaces that have had a touchscreen.
    package func surface(for device: DeviceDescription, isChosen: Bool, screens: Set<String> = []) -> SurfaceSpec? {
        // udev calls a screen's pen a tablet, and `pen_priority` needs to hear it.
        let isScreenPen = device.has(Key.pen) && device.properties.contains(.direct)
        let isStrayPad = device.kind == .touchpad && !isChosen
        return surfaces.first { surface in
            let settings = surface.settings
            // The pad of a keyboard that is plugged in for maintenance must not press a screen's buttons.
            if isStrayPad && settings.match == DeviceMatch() && screens.contains(surface.name) { return false }
            return settings.match.takes(device, isChosen: isChosen || (isScreenPen && settings.filters.hasPenPriority))
        }
    }
}

package struct SurfaceSpec: Sendable {
    package var name: String
    package var settings = SurfaceSettings()
    package var regions: [RegionSpec]
    /// What the gestures of each type start from.
    package var defaults: [GestureType: GestureSpec] = [:]
    /// Where the surface, and each of its keys, is written.
    package var marks: [String: Mark] = [:]

    package init(name: String = "main", regions: [RegionSpec] = []) {
        self.name = name
        self.regions = regions
    }

    /// Why it takes no touchpad though it names no device.
    package var strayPadAdvice: String {
        "surface \(name.quoted) has had a touchscreen; to use a touchpad, give a surface 'device: {kind: touchpad}'"
    }

    /// The surface's size while no device gives one.
    package var assumedMetrics: SurfaceMetrics {
        let geometry = settings.geometry
        return SurfaceMetrics(
            size: geometry.statedSize ?? Size(width: 1280, height: 800), physicalSize: geometry.physicalSize)
    }
}

/// A surface's own keys. A change to any of them cancels the surface's contacts.
package struct SurfaceSettings: Equatable, Sendable {
    package enum Grab: String, CaseIterable, Sendable {
        case none, all, regions
    }

    package var match = DeviceMatch()
    package var geometry = GeometrySettings()
    package var filters = FilterSettings()
    package var dimAfter = Interval.forever
    package var idleAfter = Interval.forever
    package var swallowsWake = true
    package var grab = Grab.none
    package var twin = TwinSettings()
}
