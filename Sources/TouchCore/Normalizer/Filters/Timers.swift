import TouchValues

/// A timer for each contact number.
struct Timers: ~Copyable {
    private var running = ContactSet()
    private var times = ContactTable<Instant>(repeating: .never)

    var earliest: Instant {
        var earliest = Instant.never
        for number in running { earliest = min(earliest, times[number]) }
        return earliest
    }

    mutating func set(_ number: Int, to time: Instant) {
        times[number] = time
        if time == .never { running.remove(number) } else { running.insert(number) }
    }

    /// Stops the lowest-numbered timer that is due, and returns its number.
    mutating func takeDue(at time: Instant) -> Int? {
        for number in running where times[number] <= time {
            running.remove(number)
            return number
        }
        return nil
    }

    mutating func stopAll() { running = ContactSet() }
}
