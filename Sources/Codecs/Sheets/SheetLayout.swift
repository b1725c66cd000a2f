import Failures

/// Finds a sheet's separator, its header and where its rows begin.
struct SheetLayout<Column: SheetColumn> {
    let separator: Unicode.Scalar?
    /// Nil for a column that means nothing to us.
    let columns: [Column?]
    let unknownColumns: [(place: Int, heading: String)]
    let titles: [CSV.Row]
    /// It is empty if the sheet has none.
    let header: [String]
    let body: [CSV.Row]

    var remarks: [String] {
        titles.map { "Line \($0.line) is taken for a title." }
            + unknownColumns.filter { !$0.heading.isEmpty }.map { "The column \($0.heading.quoted) is not used." }
    }

    init(of source: SheetSource, ignoring ignored: [String]) throws {
        let best: LayoutGuess = try Self.bestGuess(for: source)
        separator = best.separator
        let rows: [CSV.Row] = try best.rows.get()
        let header: [String] = best.headerPlace.map { rows[$0].cells } ?? []
        self.header = header
        let ignoredPlaces: Set<Int> = try Self.places(of: ignored, in: header)
        if let place = best.headerPlace {
            // A workbook's rows end at their last cell, so a column with no heading makes the header look short.
            let width: Int = separator == nil ? rows.map(\.cells.count).max() ?? 0 : header.count
            // One heading far to the right stands for an empty cell in every row, at every place before it.
            try Limit.values.check(rows.reduce(0) { $0 + max(0, width - $1.cells.count) })
            let headings: [String] = header + Array(repeating: "", count: width - header.count)
            let found: [Column?] = Column.columns(
                named: headings.enumerated().map { ignoredPlaces.contains($0) ? "" : $1.asColumnName })
            columns = found
            unknownColumns = headings.enumerated().filter {
                found[$0.offset] == nil && !ignoredPlaces.contains($0.offset)
            }
            .map { ($0.offset, $0.element) }
            body = rows[(place + 1)...].filter { $0.cells != header }
            titles = Array(rows[..<place])
            try Self.check(columns, named: header, at: rows[place].line)
        } else {
            titles = Array(rows.prefix { $0.isTitle })
            body = Array(rows.dropFirst(titles.count))
            columns = Column.order(judgingBy: body.first?.cells ?? [])
            unknownColumns = []
        }
        guard !body.isEmpty else {
            let required: String = Column.allCases.filter(\.isRequired).map(\.rawValue).joined(separator: ",")
            throw Failure(
                .malformed, "the file has no rows", next: "Give it the columns \(required) and a row under them")
        }
    }

    private static func bestGuess(for source: SheetSource) throws -> LayoutGuess {
        switch source {
        case .rows(let rows):
            return LayoutGuess(rows, separator: nil)
        case .text(let bytes):
            if let kind = KnownFile(bytes) { throw kind.failure }
            let text: String = try TextFile.text(from: bytes)
            guard !text.unicodeScalars.contains("\0") else {
                throw Failure(.malformed, "this is not a text file", next: "In the spreadsheet, save it as CSV")
            }
            if let rows = try DisperseList.rows(in: text) { return LayoutGuess(rows, separator: ",") }
            let separators: [Unicode.Scalar] = ["\t", ";"].filter(text.unicodeScalars.contains) + [","]
            let readings: [LayoutGuess] = separators.map { LayoutGuess(text, separator: $0) }
            // Of equals the first wins: a comma can be part of an amount, and the other two cannot.
            return readings.dropFirst().reduce(readings[0]) { $1.score > $0.score ? $1 : $0 }
        }
    }

    /// A column with no heading goes by its number, from 1.
    private static func places(of ignored: [String], in header: [String]) throws -> Set<Int> {
        let places: [[Int]] = try ignored.map { name in
            let named: [Int] = header.indices.filter {
                !header[$0].isEmpty && header[$0].asColumnName == name.asColumnName
            }
            guard named.isEmpty else { return named }
            guard !header.isEmpty, let number = UInt16(decimal: name), number > 0 else {
                throw Failure(.notFound, "there is no column \(name.quoted) to ignore", next: "Check its heading")
            }
            return [Int(number) - 1]
        }
        return Set(places.joined())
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
                    next: column.remedy(forMissingAmong: header.map(\.asColumnName))
                        ?? "Give that name to the column that holds it")
            }
        }
    }

    /// The file as one separator would cut it.
    private struct LayoutGuess {
        let separator: Unicode.Scalar?
        let rows: Result<[CSV.Row], any Error>
        var headerPlace: Int?
        /// How many headings are known, then how many rows look like rows.
        var score: (Int, Int) = (0, 0)

        init(_ text: String, separator: Unicode.Scalar) {
            do {
                self.init(try CSV.rows(in: text, separator: separator), separator: separator)
            } catch {
                self.init(
                    failing: error, separator: separator, isLikely: text.unicodeScalars.prefix(1000).contains(separator)
                )
            }
        }

        init(_ rows: [CSV.Row], separator: Unicode.Scalar?) {
            self.separator = separator
            self.rows = .success(rows)
            let known: [Int] = rows.prefix(CSV.maxHeadRows).prefix { !$0.holdsData }.map {
                $0.cells.count { Column(named: $0.asColumnName) != nil }
            }
            headerPlace = known.indices.first { known[$0] == known.max() && known[$0] > 0 && !rows[$0].isTitle }
            let cut: [CSV.Row] = rows.filter { $0.cells.count > 1 }
            score = (
                headerPlace.map { known[$0] } ?? 0, cut.count + cut.count { $0.cells.contains(where: \.isWholeAddress) }
            )
        }

        private init(failing error: any Error, separator: Unicode.Scalar, isLikely: Bool) {
            self.separator = separator
            rows = .failure(error)
            score = (0, isLikely ? 1 : 0)
        }
    }
}

extension CSV.Row {
    /// Such a row is never passed over as a title or taken for the header.
    fileprivate var holdsData: Bool {
        cells.contains { $0.contains("0x") } || (!isTitle && cells.prefix(2).contains(where: \.looksNumeric))
    }

    fileprivate var isTitle: Bool { cells.count { !$0.isEmpty } == 1 && !cells.contains { $0.contains("0x") } }
}

extension String {
    public var looksNumeric: Bool {
        utf8.contains(where: \.isDigit) && allSatisfy { $0.isNumber || $0 == "." || $0 == "," }
    }

    public var asColumnName: String { lowercased().filter { $0.isLetter || $0.isNumber } }

    public var isWholeAddress: Bool { Hex.decode(prefixed: self)?.count == 20 }
}
