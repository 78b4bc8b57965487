import GestureCore
import GestureEvents
import InputEvents
import Normalizer
import TouchGeometry
import TouchText

/// All that a region file says.
package struct Configuration: Sendable {
    package var surfaces: [SurfaceSpec] = []
    /// Who may send `set_` requests, beside root. Nil for everyone who may connect.
    package var control: [(user: String, mark: Mark)]?

    package init(surfaces: [SurfaceSpec] = []) { self.surfaces = surfaces }

    /// What is in force when there is no file.
    package static var builtIn: Configuration {
        var screen = RegionSpec(name: "screen")
        screen.gestures = [GestureType.tap, .longPress, .drag, .swipe, .pinch, .rotate].map { type in
            var gesture = GestureReader.standard(type)
            if type == .pinch || type == .rotate { gesture.priority = .simultaneous }
            return gesture
        }
        return Configuration(surfaces: [SurfaceSpec(regions: [screen])])
    }

    /// The first surface that takes the device. `isChosen` is for one that the user has picked, and for recordings.
    package func surface(for device: DeviceDescription, isChosen: Bool) -> SurfaceSpec? {
        // udev calls a screen's pen a tablet, and `pen_priority` needs to hear it.
        let isScreenPen = device.has(Key.pen) && device.properties.contains(.direct)
        return surfaces.first {
            $0.settings.match.takes(device, isChosen: isChosen || (isScreenPen && $0.settings.filters.hasPenPriority))
        }
    }
}

package struct SurfaceSpec: Sendable {
    package var name: String
    package var settings = SurfaceSettings()
    package var regions: [RegionSpec]
    var defaults = GestureDefaults()
    /// Where the surface, and each of its keys, is written.
    var marks: [String: Mark] = [:]

    package init(name: String = "main", regions: [RegionSpec] = []) {
        self.name = name
        self.regions = regions
    }

    /// What is taken to hold while there is no device to tell.
    package var assumedMetrics: SurfaceMetrics {
        let geometry = settings.geometry
        return SurfaceMetrics(
            size: geometry.statedSize ?? Size(width: 1280, height: 800), physicalSize: geometry.physicalSize)
    }
}

/// A surface's own keys: those that cannot change under a finger.
package struct SurfaceSettings: Equatable, Sendable {
    package enum Grab: String, CaseIterable, Sendable {
        case none, all, regions
    }

    package var match = DeviceMatch()
    package var geometry = GeometrySettings()
    package var filters = FilterSettings()
    package var idleAfter = Interval.forever
    package var swallowsWake = true
    package var grab = Grab.none
}
