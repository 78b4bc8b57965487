import TouchProtocol
import TouchSystem
import TouchValues

/// `touchd tap` and `touchd drag`: a finger on a running daemon. It is cancelled if the command is interrupted.
package final class RemoteFinger {
    package enum Place {
        case region(String)
        case point(SurfacePoint)
    }

    private let connection: Connection
    private let isOnVirtualTime: Bool
    private var surface: String?

    package init(on daemon: RemoteDaemon, surface: String?) throws(CommandError) {
        self.surface = surface
        connection = try orFail { () throws(Failure) in
            let connection = try Connection(to: daemon.socket)
            _ = try connection.ask(.subscribe(types: []))
            return connection
        }
        isOnVirtualTime = (try? connection.ask(.advance(seconds: 0))) != nil
    }

    package func tap(_ place: Place, for duration: Interval) throws(CommandError) {
        try touch(.down, at: point(of: place))
        try wait(duration.seconds)
        try touch(.up)
    }

    /// Drags in a straight line. Unless it `flicks`, the finger rests before it lifts, so that nothing coasts.
    package func drag(from start: Place, to end: Place, for duration: Interval, flicks: Bool) throws(CommandError) {
        let (last, first) = (try point(of: end), try point(of: start))
        let count = max((duration.seconds * 100).whole, 1)
        try touch(.down, at: first)
        for step in 1...count {
            try wait(duration.seconds / Double(count))
            try touch(.move, at: first + (last - first) * (Double(step) / Double(count)))
        }
        if !flicks { try wait(0.1) }
        try touch(.up)
    }

    private func point(of place: Place) throws(CommandError) -> SurfacePoint {
        switch place {
        case .point(let point): return point
        case .region(let name):
            let location = Location(json: try ask(.locate(region: name)).fields) ?? Location()
            surface = location.surface
            return location.point
        }
    }

    private func touch(_ phase: InjectedTouch.Phase, at point: SurfacePoint? = nil) throws(CommandError) {
        try ask(.touch(InjectedTouch(phase, at: point), surface: surface))
    }

    private func wait(_ seconds: Double) throws(CommandError) {
        if isOnVirtualTime { try ask(.advance(seconds: seconds)) } else { Clock.sleep(Interval(seconds: seconds)) }
    }

    @discardableResult private func ask(_ request: Request.Operation) throws(CommandError) -> Message {
        try orFail { () throws(Failure) in try connection.ask(request) }
    }
}
