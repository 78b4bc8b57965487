import TouchValues

/// A line from the daemon, as a client reads it. The extensions below write the same lines.
package struct Message {
    package enum Content {
        case hello(Hello)
        case gesture(GestureFields)
        case notice(Notice)
        case contacts(ContactPositions)
        /// `request` is the id, if that was a string. An answer is read from `fields` as the type that was asked for.
        case reply(request: String?, refusal: Problem?)
        /// Whatever a later daemon sends.
        case unknown(type: String)
    }

    package let line: [UInt8]
    /// All of the line's fields, for readers that take any of them, such as bindings.
    package let fields: JSON
    package let content: Content
    /// When it happened on the client's clock, if a `MessageTimer` has read it.
    package internal(set) var happenedAt: Instant?
    /// Whether the message can become too old to act on. On virtual time it cannot.
    package internal(set) var mayExpire = false
    /// Whether it is of a run whose `began` has come.
    var followsBegan = false

    package init?(line: [UInt8]) {
        guard let fields = try? JSONParser.parse(line) else { return nil }
        (self.line, self.fields) = (line, fields)
        let type = fields["type"]?.string ?? ""
        let known: Content? =
            switch type {
            case _ where fields["gesture"] != nil: GestureFields(json: fields).map(Content.gesture)
            case "hello": Hello(json: fields).map(Content.hello)
            case "contacts": ContactPositions(json: fields).map(Content.contacts)
            case "reply": .reply(request: fields["request"]?.string, refusal: fields["error"].flatMap(Problem.init))
            default: Notice.Kind(rawValue: type).flatMap { Notice($0, fields) }.map(Content.notice)
            }
        content = known ?? .unknown(type: type)
    }
}

extension Hello {
    package var line: [UInt8] { line(ofType: "hello") }
}

extension RawInput {
    package var line: [UInt8] { line(ofType: "input") }
}

extension ContactPositions {
    package var line: [UInt8] { line(ofType: "contacts") }
}

extension JSONObject {
    fileprivate func line(ofType type: String) -> [UInt8] {
        JSONCoder.line { coder in
            coder.write("type", type)
            writeFields(to: coder)
        }
    }
}

extension Notice {
    fileprivate init?(_ kind: Kind, _ fields: JSON) {
        let surface = fields["surface"]?.string ?? ""
        let notice: Notice? =
            switch kind {
            case .deviceAdded: DeviceSummary(json: fields).map(Notice.deviceAdded)
            case .deviceRemoved: DeviceSummary(json: fields).map(Notice.deviceRemoved)
            case .idle: .idle(surface: surface)
            case .dim: .dim(surface: surface)
            case .wake: .wake(surface: surface)
            case .locked: .locked(surface: surface)
            case .unlocked: .unlocked(surface: surface)
            case .regionsChanged: .regionsChanged
            case .scrolled: ScrollSummary(json: fields).map(Notice.scrolled)
            case .valueChanged: ValueSummary(json: fields).map(Notice.valueChanged)
            case .error: Problem(json: fields).map(Notice.error)
            }
        guard let notice else { return nil }
        self = notice
    }

    package func line(at time: Instant) -> [UInt8] {
        JSONCoder.line { coder in
            coder.write("type", kind.rawValue)
            switch self {
            case .deviceAdded(let device), .deviceRemoved(let device): device.writeFields(to: coder)
            case .idle(let surface), .dim(let surface), .wake(let surface), .locked(let surface),
                .unlocked(let surface):
                coder.write("surface", surface)
            case .regionsChanged: break
            case .scrolled(let scroll): scroll.writeFields(to: coder)
            case .valueChanged(let change): change.writeFields(to: coder)
            case .error(let problem): problem.writeFields(to: coder)
            }
            coder.write("time", time.seconds)
        }
    }
}

extension Request {
    /// The line that answers it. An answer with no fields is nil.
    package func reply(_ result: Result<(any JSONObject)?, Refusal>) -> [UInt8] {
        JSONCoder.line { coder in
            coder.write("type", "reply")
            if let id { coder.write("request", id) }
            switch result {
            case .success(let answer):
                coder.write("ok", true)
                answer?.writeFields(to: coder)
            case .failure(let refusal):
                coder.write("ok", false)
                coder.write("error", refusal.problem)
            }
        }
    }
}
