import TouchValues

/// Hands out contact numbers in rotation, so that a gesture that remembers a lifted finger does not meet its number soon.
struct NumberPool {
    private(set) var taken = ContactSet()
    private var last = ContactSet.capacity - 1

    /// Takes a free number. Returns nil if all 64 are in use.
    mutating func take() -> Int? {
        for step in 1...ContactSet.capacity where !taken.contains((last + step) % ContactSet.capacity) {
            last = (last + step) % ContactSet.capacity
            taken.insert(last)
            return last
        }
        return nil
    }

    mutating func giveBack(_ numbers: ContactSet) { taken.subtract(numbers) }
}
