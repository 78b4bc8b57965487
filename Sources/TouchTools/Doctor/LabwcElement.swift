import TouchValues

/// A `<touch>` or a `<device>` of labwc's `rc.xml`. labwc reads an attribute and a child element alike, in any letter case.
struct LabwcElement {
    let name: String
    /// The attributes and children, by their names in lower case.
    private(set) var values: [String: (text: String, line: Int)] = [:]

    static func all(in xml: String) -> [LabwcElement] {
        var (elements, isOpen, isInComment, line) = ([LabwcElement](), false, false, 1)
        // Each piece is a tag and the text that follows it.
        for (index, piece) in xml.split(separator: "<", omittingEmptySubsequences: false).enumerated() {
            defer { line += piece.count(where: \.isNewline) }
            if isInComment || piece.hasPrefix("!--") {
                isInComment = !Glob("*-->*").matches(String(piece))
                continue
            }
            let tag = piece.prefix { $0 != ">" }
            let name = tag.prefix { !$0.isWhitespace }.lowercased()
            if index > 0 && ["touch", "device"].contains(name) {
                elements.append(LabwcElement(name: name))
                elements[elements.count - 1].takeAttributes(of: tag.dropFirst(name.count), on: line)
                isOpen = !tag.hasSuffix("/")
            } else if isOpen {
                isOpen = name != "/" + elements[elements.count - 1].name
                elements[elements.count - 1].values[name] = (piece.dropFirst(tag.count + 1).trimmed, line)
            }
        }
        return elements
    }

    private mutating func takeAttributes(of text: Substring, on firstLine: Int) {
        var (rest, line) = (text, firstLine)
        while let start = rest.firstIndex(where: { $0 == "\"" || $0 == "'" }) {
            let value = rest[start...].dropFirst().prefix { $0 != rest[start] }
            line += rest[..<value.endIndex].count(where: \.isNewline)
            values[rest[..<start].filter(\.isLetter).lowercased()] = (String(value), line)
            rest = rest[value.endIndex...].dropFirst()
        }
    }
}
