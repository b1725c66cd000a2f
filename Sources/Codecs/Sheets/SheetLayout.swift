import Failures

/// Finds a sheet's separator, its header and where its rows begin.
struct SheetLayout<Column: SheetColumn> {
    let separator: Unicode.Scalar
    /// Nil for a column that means nothing to us.
    let columns: [Column?]
    let body: [CSV.Row]
    let remarks: [String]

    init(of text: String) throws {
        guard !text.unicodeScalars.contains("\0") else {
            throw Failure(.malformed, "this is not a text file", next: "In the spreadsheet, save it as CSV")
        }
        let separators: [Unicode.Scalar] = ["\t", ";"].filter(text.unicodeScalars.contains) + [","]
        let readings: [LayoutGuess] = separators.map { LayoutGuess(text, separator: $0) }
        // Of equals the first wins: a comma can be part of an amount, and the other two cannot.
        let best: LayoutGuess = readings.dropFirst().reduce(readings[0]) { $1.score > $0.score ? $1 : $0 }
        separator = best.separator
        let rows: [CSV.Row] = try best.rows.get()
        if let place = best.headerPlace {
            let header: [String] = rows[place].cells
            columns = header.map(Self.column)
            body = rows[(place + 1)...].filter { $0.cells != header }
            remarks =
                rows[..<place].map(\.titleRemark)
                + zip(header, columns).filter { !$0.isEmpty && $1 == nil }.map {
                    "The column \($0.0.quoted) is not used."
                }
            try Self.check(columns, named: header, at: rows[place].line)
        } else {
            let titles: ArraySlice<CSV.Row> = rows.prefix { $0.isTitle }
            body = Array(rows.dropFirst(titles.count))
            columns = Column.order(judgingBy: body.first?.cells ?? [])
            remarks = titles.map(\.titleRemark)
        }
        guard !body.isEmpty else {
            let required: String = Column.allCases.filter(\.isRequired).map(\.rawValue).joined(separator: ",")
            throw Failure(
                .malformed, "the file has no rows", next: "Give it the columns \(required) and a row under them")
        }
    }

    private static func column(named heading: String) -> Column? {
        let name: String = heading.lowercased().filter { $0.isLetter || $0.isNumber }
        return Column.allCases.first { $0.names.contains(name) }
    }

    private static func check(_ columns: [Column?], named header: [String], at line: Int) throws {
        for column in Column.allCases {
            let headings: [String] = zip(header, columns).filter { $1 == column }.map(\.0.quoted)
            guard headings.count <= 1 else {
                throw Failure(
                    .ambiguous,
                    "line \(line): the columns \(headings.joined(separator: " and ")) could each be \"\(column.rawValue)\"",
                    next: "Rename or remove one")
            }
            guard headings.count == 1 || !column.isRequired else {
                throw Failure(
                    .malformed, "line \(line): there is no \"\(column.rawValue)\" column",
                    next: "Give that name to the column that holds it")
            }
        }
    }

    /// The file as one separator would cut it.
    private struct LayoutGuess {
        let separator: Unicode.Scalar
        let rows: Result<[CSV.Row], any Error>
        var headerPlace: Int?
        /// How many headings are known, then how many rows look like rows.
        var score: (Int, Int) = (0, 0)

        init(_ text: String, separator: Unicode.Scalar) {
            self.separator = separator
            rows = Result { try CSV.rows(in: text, separator: separator) }
            guard case .success(let rows) = rows else {
                score = (0, text.unicodeScalars.prefix(1000).contains(separator) ? 1 : 0)
                return
            }
            let known: [Int] = rows.prefix(CSV.maxHeadRows).prefix { !$0.holdsData }.map {
                $0.cells.count { column(named: $0) != nil }
            }
            headerPlace = known.indices.first { known[$0] == known.max() && known[$0] > 0 && !rows[$0].isTitle }
            let cut: [CSV.Row] = rows.filter { $0.cells.count > 1 }
            score = (
                headerPlace.map { known[$0] } ?? 0, cut.count + cut.count { $0.cells.contains(where: \.isWholeAddress) }
            )
        }
    }
}

extension CSV.Row {
    /// Such a row is never passed over as a title or taken for the header.
    fileprivate var holdsData: Bool {
        cells.contains { $0.contains("0x") } || (!isTitle && cells.prefix(2).contains(where: \.looksNumeric))
    }

    fileprivate var titleRemark: String { "Line \(line) is taken for a title." }

    fileprivate var isTitle: Bool { cells.count { !$0.isEmpty } == 1 && !cells.contains { $0.contains("0x") } }
}

extension String {
    package var looksNumeric: Bool {
        utf8.contains(where: \.isDigit) && allSatisfy { $0.isNumber || $0 == "." || $0 == "," }
    }

    fileprivate var isWholeAddress: Bool { Hex.decode(prefixed: self)?.count == 20 }
}
