import Failures

/// What a sheet is read from.
package enum SheetSource {
    /// A text file, whose encoding and separator are still to be found.
    case text(Bytes)
    /// Rows that another format has already cut into cells.
    case rows([CSV.Row])
}

/// What a workbook knows of a cell that is not plain text.
package enum CellKind: Equatable, Sendable {
    /// The cell's text is the number, with a decimal point. `sign` is the currency that its format shows.
    case number(sign: String?)
    /// The number has as many digits as a spreadsheet keeps, so it may have lost some.
    case rounded
    /// A formula failed, or its result was never stored.
    case uncomputed
    /// The cell shows the content of another, with which it is merged.
    case merged

    /// Why such a cell cannot be used.
    func failure(in column: String, holding text: String) -> Failure? {
        switch self {
        case .number:
            nil
        case .rounded:
            Failure(
                .badAmount, "the spreadsheet has rounded \"\(column)\" to \(text.quoted)",
                next: "Format the cell as text and type it again, or put ROUND around its formula")
        case .uncomputed:
            Failure(
                .malformed, "the formula in \"\(column)\" has no result",
                next: "Open the file in a spreadsheet, see that the cell shows a value, and save it")
        case .merged:
            Failure(.malformed, "\"\(column)\" is a merged cell", next: "Unmerge the cells, and fill in each row")
        }
    }
}
