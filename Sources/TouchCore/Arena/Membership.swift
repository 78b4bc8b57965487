import TouchValues

/// Which contacts belong to which regions. This is decided at landing, and a contact can only lose regions after it.
struct Membership {
    /// Every contact that is down in some region.
    private(set) var contacts = ContactSet()
    private var byRegion: [ContactSet]
    private var byContact = [[Int]](repeating: [], count: ContactSet.capacity)

    init(regionCount: Int) {
        byRegion = Array(repeating: ContactSet(), count: regionCount)
        for number in byContact.indices { byContact[number].reserveCapacity(2) }
    }

    func contacts(in region: Int) -> ContactSet { byRegion[region] }

    /// Innermost first.
    func regions(of number: Int) -> [Int] { byContact[number] }

    mutating func add(_ number: Int, to region: Int) {
        contacts.insert(number)
        byRegion[region].insert(number)
        byContact[number].append(region)
    }

    mutating func remove(_ numbers: ContactSet) {
        contacts.subtract(numbers)
        for number in numbers {
            while let region = byContact[number].popLast() { byRegion[region].remove(number) }
        }
    }
}
