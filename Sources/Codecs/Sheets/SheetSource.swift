import Failures

/// What a sheet is read from.
public enum SheetSource {
    /// A text file, whose encoding and separator are still to be found.
    case text(Bytes)
    /// Rows that another format has already cut into cells.
    case rows([CSV.Row])
}

/// What a workbook knows of a cell that is not plain text.
public enum CellKind: Equatable, Sendable {
    /// The cell's text is the number, with a decimal point. `sign` is the currency that its format shows, and a
    /// padded one is shown with more digits in front, as 42 is in `0042`.
    case number(sign: String?, isPadded: Bool = false)
    /// The format shows the number in thousands or millions.
    case scaled
    /// The cell's column is hidden.
    case hidden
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
        case .scaled:
            Failure(
                .badAmount, "\"\(column)\" holds \(text.quoted), which its format shows in thousands or millions",
                next: "Format the cell as a plain number")
        case .hidden:
            Failure(.ambiguous, "\"\(column)\" is in a hidden column", next: "Show the column, or delete it")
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
