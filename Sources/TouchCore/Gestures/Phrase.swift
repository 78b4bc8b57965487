import TouchValues

/// A reason for `--explain`, such as `Phrase("moved {}, limit {}", .length(distance), .length(limit))`.
///
/// It becomes text only when someone asks for an explanation, so making one allocates nothing.
struct Phrase {
    enum Quantity {
        /// A length in points.
        case length(Double)
        case time(Interval)
        case degrees(Double)
        case count(Int)
        case direction(Direction)
    }

    private let template: StaticString
    private let quantities: (Quantity?, Quantity?, Quantity?)

    init(_ template: StaticString, _ first: Quantity? = nil, _ second: Quantity? = nil, _ third: Quantity? = nil) {
        (self.template, quantities) = (template, (first, second, third))
    }

    func text(_ metrics: SurfaceMetrics) -> String {
        let words = [quantities.0, quantities.1, quantities.2, nil].map { quantity in
            switch quantity {
            case .length(let points): "\((points / metrics.pointsPerMillimetre).brief) mm"
            case .time(let interval): "\((interval.seconds * 1000).brief) ms"
            case .degrees(let angle): "\(angle.brief) degrees"
            case .count(let count): "\(count)"
            case .direction(let direction): direction.rawValue
            case nil: ""
            }
        }
        let parts = template.description.split(separator: "{", omittingEmptySubsequences: false)
        return zip(parts, words).map { $0.drop { $0 == "}" } + $1 }.joined()
    }
}

extension Action {
    static func failMoved(_ distance: Double, limit: Double) -> Action {
        .fail(.moved, Phrase("moved {}, limit {}", .length(distance), .length(limit)))
    }

    static func failLifted(after reached: Phrase.Quantity, needs minimum: Phrase.Quantity) -> Action {
        .fail(.lifted, Phrase("lifted after {}, needs {}", reached, minimum))
    }

    /// The protocol has no reason for a time limit. Only a gesture that has sent `began` shows its reason to clients.
    static func failSlow(limit: Interval) -> Action {
        .fail(.lifted, Phrase("still down after the limit of {}", .time(limit)))
    }

    static func failFingers(_ count: Int, limit: Int) -> Action {
        .fail(.fingers, Phrase("{} fingers, limit {}", .count(count), .count(limit)))
    }
}
