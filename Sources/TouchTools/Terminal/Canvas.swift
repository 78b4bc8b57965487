import TouchSystem
import TouchValues

/// A terminal screen to draw on: text, and lines of braille dots, two by four to a cell.
struct Canvas {
    private struct Cell {
        /// Empty for the second half of a wide character.
        var text: String?
        var dots: UInt8 = 0
        var ink = Ink.plain
    }

    let columns: Int
    let rows: Int
    private var cells: [Cell]

    init(columns: Int, rows: Int) {
        self.columns = min(max(columns, 1), 1000)
        self.rows = min(max(rows, 1), 500)
        cells = Array(repeating: Cell(), count: self.columns * self.rows)
    }

    /// What does not fit is left out, and control characters are spelled out.
    mutating func write(_ text: String, column: Int, row: Int, _ ink: Ink = .plain) {
        var column = column
        for character in text.printable {
            let width = character.columns
            if let first = index(column, row), let last = index(column + width - 1, row) {
                if cells[first].text == "" { cells[first - 1].text = " " }
                if last + 1 < cells.count && cells[last + 1].text == "" { cells[last + 1].text = " " }
                cells[last] = Cell(text: "", ink: ink)
                cells[first] = Cell(text: String(character), ink: ink)
            }
            column += width
        }
    }

    mutating func write(_ text: String, centeredOn column: Int, row: Int, _ ink: Ink = .plain) {
        write(text, column: column - text.printable.columns / 2, row: row, ink)
    }

    /// The ends are in dots.
    mutating func line(from start: Vector, to end: Vector, _ ink: Ink) {
        let steps = min(max(abs(end.x - start.x), abs(end.y - start.y)).whole + 1, 4000)
        for step in 0...steps {
            let point = start + (end - start) * (Double(step) / Double(steps))
            let (x, y) = (point.x.whole, point.y.whole)
            guard let cell = index(x >> 1, y >> 2), cells[cell].text == nil else { continue }
            cells[cell].dots |= 1 << (y & 3 == 3 ? 6 + x & 1 : y & 3 + (x & 1) * 3)
            cells[cell].ink = ink
        }
    }

    func lines(inColor usesColor: Bool) -> [String] {
        stride(from: 0, to: cells.count, by: columns).map { start in
            var runs: [(ink: Ink, text: String)] = []
            for cell in cells[start..<start + columns] {
                let text =
                    cell.text ?? (cell.dots == 0 ? " " : String(Unicode.Scalar(0x2800 + UInt32(cell.dots)) ?? " "))
                if runs.last?.ink == cell.ink {
                    runs[runs.count - 1].text += text
                } else {
                    runs.append((cell.ink, text))
                }
            }
            return runs.map { $0.ink.apply(to: $0.text, if: usesColor) }.joined()
        }
    }

    private func index(_ column: Int, _ row: Int) -> Int? {
        (0..<columns).contains(column) && (0..<rows).contains(row) ? row * columns + column : nil
    }
}
