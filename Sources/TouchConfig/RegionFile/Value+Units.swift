import TouchCore
import TouchProtocol
import TouchValues

/// The kinds of value that a region file has beside plain ones.
extension Value {
    package enum Sign {
        case any, notNegative, positive
    }

    package func name() -> String? {
        guard let text = exactText() else { return nil }
        if let control = text.unicodeScalars.first(where: \.isControl) {
            return refuse("text without control characters such as \(control.codePoint)")
        }
        return text.isEmpty ? refuse("at least one character") : text
    }

    func length(_ sign: Sign = .notNegative, allowingPercent: Bool = false) -> Length? {
        let length: Length? =
            switch quantity {
            case (let amount, "")?, (let amount, "pt")?: .points(amount)
            case (let amount, "mm")?: .millimetres(amount)
            case (let amount, "%")? where allowingPercent: .percent(amount)
            default: nil
            }
        guard let length else {
            return refuse("a length such as " + (allowingPercent ? "12, 3mm or 50%" : "12 or 3mm"))
        }
        return hasSign(length.amount, sign) ? length : nil
    }

    /// A number with no unit, or with the only one that it can have.
    package func amount(in units: String..., sign: Sign) -> Double? {
        guard let (amount, unit) = quantity, unit.isEmpty || units.contains(unit) else {
            return refuse("a number (in \(units[0]))")
        }
        return hasSign(amount, sign) ? amount : nil
    }

    package func duration(_ sign: Sign = .notNegative) -> Interval? {
        let seconds = ["ms": 0.001, "s": 1, "min": 60, "h": 3600]
        guard let (amount, unit) = quantity, let factor = seconds[unit] ?? (unit.isEmpty && amount == 0 ? 1 : nil)
        else {
            return refuse("a duration with its unit, such as 500ms, 0.5s or 2min")
        }
        return hasSign(amount, sign, limit: 1e9) ? Interval(seconds: amount * factor) : nil
    }

    package func quarterTurns() -> Int? {
        let degrees = node.text.flatMap { Double(decimal: $0.trimmed) }
        return [0, 90, 180, 270].firstIndex { $0 == degrees } ?? refuse("0, 90, 180 or 270")
    }

    func lengthLimit() -> Length? { `is`("none") ? .unlimited : length() }
    package func durationLimit(_ sign: Sign = .notNegative) -> Interval? { `is`("none") ? .forever : duration(sign) }

    func offset() -> (x: Length, y: Length)? {
        let parts = tuple("x", "y")?.map { $0.length(.any, allowingPercent: true) }
        guard let x = parts?[0], let y = parts?[1] else { return nil }
        return (x, y)
    }

    func sizeSpec(_ sign: Sign, names: (String, String) = ("width", "height")) -> SizeSpec? {
        let parts = tuple(names.0, names.1)?.map { $0.length(sign, allowingPercent: true) }
        guard let width = parts?[0], let height = parts?[1] else { return nil }
        return SizeSpec(width: width, height: height)
    }

    package func size(in unit: String) -> Size? {
        let parts = tuple("width", "height")?.map { $0.amount(in: unit, sign: .positive) }
        guard let width = parts?[0], let height = parts?[1] else { return nil }
        return Size(width: width, height: height)
    }

    func range<Bound: FixedWidthInteger>(within limits: ClosedRange<Bound>) -> ClosedRange<Bound>? {
        let parts = tuple("min", "max")?.map { $0.integer(in: limits) }
        guard let low = parts?[0], let high = parts?[1] else { return nil }
        if low > high { report("'\(key)' runs backwards; write [\(high), \(low)]") }
        return low <= high ? low...high : nil
    }

    /// Always hexadecimal, as `lsusb` and udev print them.
    func deviceID() -> UInt16? {
        let text = node.text?.trimmed.lowercased() ?? ""
        return UInt16(text.after("0x") ?? text, radix: 16) ?? refuse("up to four hexadecimal digits, such as \"0eef\"")
    }

    package var quantity: (amount: Double, unit: String)? {
        guard let text = node.text else { return nil }
        if let amount = Double(decimal: text) { return (amount, "") }
        let scalars = text.unicodeScalars
        guard let last = scalars.lastIndex(where: { ("0"..."9").contains($0) || $0 == "." }),
            let amount = Double(decimal: String(scalars[...last]).trimmed)
        else { return nil }
        return (amount, String(scalars[last...].dropFirst()).trimmed.lowercased())
    }

    private func hasSign(_ amount: Double, _ sign: Sign, limit: Double = 1e6) -> Bool {
        if abs(amount) > limit { return refuse("no more than \(limit.brief) either way") ?? false }
        if sign == .positive && amount < 1e-6 { return refuse("above 0") ?? false }
        return sign != .notNegative || amount >= 0 || refuse("0 or more") ?? false
    }
}

extension Interval {
    /// A duration above 0, written as in a file.
    package init?(text: String) {
        let node = JSON(.scalar(text, isQuoted: false), at: .start)
        guard let duration = try? Document.read(node, as: "", { $0.duration(.positive) }) else { return nil }
        self = duration
    }
}
