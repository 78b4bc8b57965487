/// A set of the cases of an enum that has at most eight. A `Set` would hash a case's name at each lookup.
package struct CaseSet<Case: CaseIterable & Equatable>: OptionSet, Hashable, Sendable where Case.AllCases == [Case] {
    package let rawValue: UInt8

    package init(rawValue: UInt8) { self.rawValue = rawValue }

    package init(of cases: some Sequence<Case>) { rawValue = cases.reduce(0) { $0 | Self.bit($1) } }

    package func includes(_ member: Case) -> Bool { rawValue & Self.bit(member) != 0 }

    private static func bit(_ member: Case) -> UInt8 { 1 << (Case.allCases.firstIndex(of: member) ?? 0) }
}
