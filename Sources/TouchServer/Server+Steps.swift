import TouchCore
import TouchProtocol
import TouchValues

/// A request is carried out in steps. Each may take a turn of the loop, so that the input waits for only one.
extension Server {
    /// What is left to do of a request.
    enum Step: Sendable {
        case carryOut(Request)
        /// The second half of a `set_regions`, whose regions have been read.
        case place(Request, Result<ClientRegions, Refusal>, surface: String)
        case answer(Request, Question)
        /// The second half of an answer, whose line has been written.
        case send([UInt8], Request, Question)
        /// The rest of an `advance`, which runs one timer at a time.
        case advance(Request, until: Instant)
        /// Long work that needs nothing of the server's, and so may run beside the loop.
        case compute(@Sendable () -> Step)
        /// Such work is running.
        case computing

        /// Reading a line of this many bytes, or writing one of this many regions, takes about a millisecond.
        static let longLine = 16 * 1024, longAnswer = 1000

        static func after(isLong: Bool, _ work: @escaping @Sendable () -> Step) -> Step {
            isLong ? .compute(work) : work()
        }

        static func reading(_ line: [UInt8]) -> Step {
            after(isLong: line.count > longLine) { .carryOut(Request(line: line)) }
        }
    }

    /// Returns the next step. `hasRoom` says whether a long answer of this many bytes can be queued now.
    func take(_ step: Step, for client: Client, hasRoom: (Int) -> Bool) -> Step? {
        func serving(_ request: Request, _ work: () throws(Refusal) -> Step?) -> Step? {
            do { return try work() } catch {
                client.outbox.add(reply: request.reply(.failure(error)))
                return nil
            }
        }
        switch step {
        case .compute(let work): return work()
        case .computing: return step
        case .carryOut(let request):
            return serving(request) { () throws(Refusal) in try carryOut(request, for: client) }
        case .place(let request, let regions, let surface):
            return serving(request) { () throws(Refusal) in
                try place(regions.get(), on: surface, for: client, request)
                return nil
            }
        case .advance(let request, let end):
            (source as? VirtualTime)?.advance(toward: end)
            if source.time < end { return step }
            client.outbox.add(reply: request.reply(.success(nil)))
        case .answer(let request, let question):
            return serving(request) { () throws(Refusal) in
                let answer = try answer(question, for: client)
                // The lines that tell of later changes have to follow the answer.
                client.outbox.keepPlaceForReply()
                return .after(isLong: answer.regionCount > Step.longAnswer) {
                    .send(request.reply(answer.result), request, question)
                }
            }
        case .send(let reply, let request, let question):
            let fits = hasRoom(reply.count)
            client.outbox.add(reply: fits ? reply : [])
            guard fits else { return .answer(request, question) }
            if case .inspection = question { client.isInspecting = true }
        }
        return nil
    }
}
