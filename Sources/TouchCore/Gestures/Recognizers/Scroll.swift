import TouchValues

/// The places at which a list may come to rest.
package enum Snap: Hashable, Sendable {
    case every(Length)
    case page
}

struct ScrollOptions: GestureOptions {
    var axis = TravelAxis.vertical
    var minDistance = Thresholds.strokeDistance
    /// The content's size, or nil for the extent of the children.
    var content: SizeSpec?
    var hasMomentum = true
    var snap: Snap?

    static var table: [Option<Self>] {
        [
            Option("axis", .keyword(\.axis), "The axis along which the content moves."),
            Option("min_distance", .length(\.minDistance), "How far the finger moves before it begins."),
            Option("content", .size(\.content), "[width, height], in place of the extent of the children."),
            Option("momentum", .flag(\.hasMomentum), "Whether it coasts after the lift."),
            Option(
                "snap", .snap(\.snap), "It comes to rest on a multiple of this length, or with 'page' of its frame."),
        ]
    }

    var traits: Traits {
        Traits(
            isControl: true, scrolls: true, threshold: TravelThreshold(distance: minDistance, axis: axis),
            motion: .travel)
    }

    var conflict: (keys: [String], message: String)? {
        traits.threshold?.conflict.map { ($0.keys, "a scroll with a 'min_distance' of 0 needs 'axis: any'") }
    }

    func makeRun(_ start: RunStart) -> Run { start.makeRun(ScrollRecognizer(self, start)) }
}

/// Moves the content with one finger, and lets it coast or snap after the lift. Each finger on a list has one.
private struct ScrollRecognizer: Recognizer {
    private enum State {
        case possible
        /// It has won while another finger was moving the content. `travel` is how far it had gone when that last did.
        case waiting(travel: Vector)
        /// `base` is the offset at which the finger's travel is zero.
        case dragging(base: Vector)
        case coasting(Coast)
        case gliding(Glide, hasBegun: Bool)
    }

    private let options: ScrollOptions
    private let metrics: SurfaceMetrics
    private let content: ScrollPosition
    private let start: SurfacePoint
    private var position: SurfacePoint
    private var state = State.possible
    /// The offset when it began.
    private var firstOffset = Vector.zero
    /// The offset at which it last told other fingers that it is moving.
    private var announcedOffset = Vector.zero
    /// When the content last moved with no finger.
    private var lastStep: Instant

    init(_ options: ScrollOptions, _ start: RunStart) {
        self.options = options
        metrics = start.metrics
        content = start.region.scroll ?? ScrollPosition()
        self.start = start.destination == nil ? start.fingers.first.position : start.region.frame.center
        position = self.start
        lastStep = start.fingers.now
        if let target = start.destination {
            state = .gliding(Glide(origin: content.offset, target: target, start: lastStep), hasBegun: false)
        }
    }

    var deadline: Instant {
        switch state {
        case .coasting, .gliding(_, hasBegun: true): lastStep + Thresholds.coastingStep
        case .gliding: lastStep
        case .possible, .waiting, .dragging: .never
        }
    }

    /// How far the finger asks the offset to change.
    private var travel: Vector { options.axis.project(start - position) }

    mutating func handle(_ input: Input, _ fingers: FingerGroup) -> Action {
        let now = fingers.now
        switch (state, input) {
        case (.possible, .landed), (.possible, .moved):
            follow(fingers)
            return judge(fingers)
        case (.possible, .lifted), (.waiting, .lifted):
            return .failLifted(after: .length((position - start).length), needs: .length(minDistance))
        case (.possible, .won): return begin(from: .zero, at: now)
        case (.waiting(let earlier), .moved):
            follow(fingers)
            return now < content.draggedUntil || (travel - earlier).length.reaches(minDistance)
                ? begin(from: earlier, at: now) : .none
        case (.dragging(let base), .moved):
            follow(fingers)
            return .scroll(to: drag(from: base, at: now), .changed)
        case (.dragging, .lifted): return release(at: velocity(fingers), now)
        case (.coasting(var coast), .timer):
            let offset = content.clamped(content.offset + coast.advance(by: (now - lastStep).seconds))
            coast.velocity = content.unblocked(coast.velocity, at: offset)
            let isOver = coast.velocity.length < Thresholds.coastingSpeeds.stop
            enter(.coasting(coast), fingers)
            return isOver ? .scroll(to: content.restingPoint(near: offset), .ended) : .scroll(to: offset, .changed)
        case (.gliding(var glide, let hasBegun), .timer):
            glide.target = content.restingPoint(near: glide.target)
            enter(.gliding(glide, hasBegun: true), fingers)
            return .scroll(
                to: content.clamped(glide.offset(at: now)),
                !hasBegun ? .began : glide.isOver(at: now) ? .ended : .changed)
        case (.possible, _), (.waiting, _), (.dragging, _), (.coasting, _), (.gliding, _): return .none
        }
    }

    func report(_ fingers: FingerGroup) -> Report {
        Report(
            position: position, fingers: fingers.count,
            details: .scroll(offset: content.offset, velocity: velocity(fingers)))
    }

    private var minDistance: Double { metrics.points(options.minDistance) }

    private mutating func follow(_ fingers: FingerGroup) {
        position = fingers.first.position
        fingers.velocity.add(travel, at: fingers.now)
    }

    private func judge(_ fingers: FingerGroup) -> Action {
        guard content.canScroll(along: options.axis) else { return .fail(.moved, Phrase("its content fits")) }
        // A finger that has joined another may be half of a pinch, which needs longer to tell.
        let wait = fingers.rivalMotions.isEmpty ? 0 : metrics.points(Thresholds.committedDistance)
        let verdict = options.axis.judge(position - start, needing: max(minDistance, wait))
        guard case .claim = verdict else { return verdict }
        let way = (TravelAxis.vertical.leads(in: travel) ? TravelAxis.vertical : .horizontal).project(travel)
        guard way != .zero && content.unblocked(way, at: content.offset) == .zero else { return verdict }
        return .claimAfter(.scroll, Phrase("it is at its end, and no list around it can move"))
    }

    /// Takes the content, unless another finger is moving it. `earlier` is the part of the travel that does not count.
    private mutating func begin(from earlier: Vector, at now: Instant) -> Action {
        guard now >= content.draggedUntil else {
            state = .waiting(travel: travel)
            return .none
        }
        firstOffset = content.offset
        announcedOffset = content.offset
        return .scroll(to: drag(from: content.offset - earlier, at: now), .began)
    }

    private mutating func drag(from base: Vector, at now: Instant) -> Vector {
        let offset = content.clamped(base + travel)
        // What the finger pulls past an end is forgotten, so that the content follows at once when it turns back.
        state = .dragging(base: base + (offset - (base + travel)))
        if (offset - announcedOffset).length.reaches(metrics.points(Thresholds.slowScroll.distance)) {
            announcedOffset = offset
            content.draggedUntil = now + Thresholds.slowScroll.time
        }
        return offset
    }

    private mutating func release(at velocity: Vector, _ now: Instant) -> Action {
        let coasts = options.hasMomentum && velocity.length.reaches(Thresholds.coastingSpeeds.start)
        let coast = Coast(velocity: coasts ? velocity : .zero)
        lastStep = now
        content.speed = velocity.length
        content.draggedUntil = .zero
        guard content.snap != .zero else {
            if coasts { state = .coasting(coast) }
            return coasts ? .none : .end
        }
        let stop = content.clamped(content.offset + (coasts ? coast.reach : .zero))
        let target = content.restingPoint(
            near: options.snap == .page ? content.withinOneSnap(stop, of: firstOffset) : stop)
        guard (target - content.offset).length.exceeds(0) else { return .scroll(to: target, .ended) }
        var glide = Glide(origin: content.offset, target: target, start: now)
        let longest = glide.duration
        glide.match(coast, whoseWayIs: (stop - content.offset).length)
        if options.snap == .page { glide.duration = min(glide.duration, longest) }
        content.speed = glide.velocity(at: now).length
        state = .gliding(glide, hasBegun: true)
        return .none
    }

    /// Takes a step with no finger.
    private mutating func enter(_ next: State, _ fingers: FingerGroup) {
        state = next
        lastStep = fingers.now
        content.speed = velocity(fingers).length
    }

    private func velocity(_ fingers: FingerGroup) -> Vector {
        switch state {
        case .coasting(let coast): coast.velocity
        case .gliding(let glide, _): glide.velocity(at: lastStep)
        case .possible, .waiting, .dragging:
            content.unblocked(
                fingers.velocity.value(at: fingers.now, reversal: Thresholds.reversal.travel), at: content.offset)
        }
    }
}
