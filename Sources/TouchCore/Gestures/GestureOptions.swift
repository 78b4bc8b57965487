import TouchValues

/// The options of one type of gesture, as its author wrote them. A new value holds the defaults.
package protocol GestureOptions: Hashable, Sendable {
    /// One row for each option. The parser, its error messages and the JSON Schema are all made from this.
    static var table: [Option<Self>] { get }
    var traits: Traits { get }
    /// What it says of its region's value, if it has one.
    var control: ControlSpec? { get }

    /// Makes a run whose recognizer has these options: `start.makeRun(MyRecognizer(self, start))`.
    func makeRun(_ start: RunStart) -> Run

    /// What is wrong with options that are each valid but do not go together, and which keys to blame.
    var conflict: (keys: [String], message: String)? { get }
    /// Whether a rival with these options always wins over a gesture with `other`, so that `touchd check` can warn of it.
    /// Within one type, it is asked only if it has the better rank.
    func alwaysBeats(_ other: any GestureOptions, hasBetterRank: Bool, _ metrics: SurfaceMetrics) -> Bool
}

extension GestureOptions {
    package var control: ControlSpec? { nil }
    package var conflict: (keys: [String], message: String)? { nil }
    package func alwaysBeats(_ other: any GestureOptions, hasBetterRank: Bool, _ metrics: SurfaceMetrics) -> Bool {
        traits.threshold?.isAlwaysReached(before: other, hasBetterRank: hasBetterRank, metrics) ?? false
    }
}

/// One option of a type of gesture: its key in the region file, its kind of value, and where that is kept.
package struct Option<Options> {
    package enum Kind {
        case integer(WritableKeyPath<Options, Int>, ClosedRange<Int>)
        case length(WritableKeyPath<Options, Length>)
        case optionalLength(WritableKeyPath<Options, Length?>)
        /// A length, or `none`.
        case lengthLimit(WritableKeyPath<Options, Length>)
        /// A duration, or `none`.
        case durationLimit(WritableKeyPath<Options, Interval>)
        case degrees(WritableKeyPath<Options, Double>, isPositive: Bool = false)
        case number(WritableKeyPath<Options, Double?>)
        case flag(WritableKeyPath<Options, Bool>)
        /// A number above 0, or `none`. It may have the units of an angle.
        case step(WritableKeyPath<Options, Double?>, isAngle: Bool)
        case range(WritableKeyPath<Options, ValueRange>)
        case optionalRange(WritableKeyPath<Options, ValueRange?>)
        case snap(WritableKeyPath<Options, Snap?>)
        case size(WritableKeyPath<Options, SizeSpec?>)
        case repetition(WritableKeyPath<Options, Repetition?>)
        case directions(WritableKeyPath<Options, CaseSet<Direction>>)
        /// Made with `keyword(_:)`.
        case word(among: [String], get: (Options) -> String, set: (inout Options, String) -> Void)

        static func keyword<Word: CaseIterable & RawRepresentable<String>>(_ path: WritableKeyPath<Options, Word>)
            -> Kind
        {
            .word(
                among: Word.allCases.map(\.rawValue), get: { $0[keyPath: path].rawValue },
                set: { $0[keyPath: path] = Word(rawValue: $1) ?? $0[keyPath: path] })
        }
    }

    package let key: String
    package let kind: Kind
    /// What an editor shows for it.
    package let summary: String

    init(_ key: String, _ kind: Kind, _ summary: String) { (self.key, self.kind, self.summary) = (key, kind, summary) }
}

/// All that the arena and the region file need to know of a type of gesture. The defaults suit most.
package struct Traits {
    /// It follows one contact, competes with nothing, and so needs no `.claim` before its events.
    package var isObserver = false
    /// It follows one contact, takes no `fingers`, and is not disturbed by other contacts.
    package var isControl = false
    /// It sends `began` on landing, and may be a stop button, which must not miss a landing.
    var isButton = false
    /// Of nested regions, only the innermost that has this type arms it.
    package var isInnermostOnly = false
    /// It is cancelled when its region scrolls away under it.
    var isStationary = false
    /// It times a finger that stays still, which is therefore not stuck before the recognizer's deadline.
    var timesStillFinger = false
    /// It moves its region's children, with `Action.scroll`. Each finger on the region arms a run of it.
    package var scrolls = false
    /// The arena sends a `began` for it when it is armed, so that clients hear of its failure too.
    var isAnnounced = false
    /// The travel at which it claims, if travel is all that it takes.
    var threshold: TravelThreshold?
    /// The least that `fingers` may be, and its default.
    package var leastFingers = 1
    /// The motion that it stands for. Rivals of several fingers learn each other's, for `MotionFit`.
    var motion: MotionKind?
    /// Set if it is judged by whole presses. It then keeps its claim on a finger that has lifted, is offered the next
    /// landing, and goes before rivals of its type that take fewer presses.
    var pressCount: Int?
    /// Set if it repeats while it is held: how often, and for how long at most.
    var repetition: (period: Interval, longest: Interval)?
    /// A type that it is no rival of within one region.
    var companion: GestureType?
    /// A type that beats it, whatever the ranks, if both claim at once.
    var yieldsTo: GestureType?
    /// Whether another gesture's `after` may name it, and whether it takes `after` itself.
    package var canLead = false
    package var canFollow = false
}
