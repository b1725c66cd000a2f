import Codecs
import Ethereum
import Failures

/// A user's file of daily prices.
package struct PriceSheet {
    enum Column: String, SheetColumn {
        case date
        case asset
        case currency
        case price

        var isRequired: Bool { true }

        var names: [String] {
            switch self {
            case .date: ["date", "day", "dateutc"]
            case .asset: ["asset", "symbol", "token", "coin", "ticker", "base"]
            case .currency: ["currency", "fiat", "quote", "pricedin"]
            case .price: ["price", "rate", "close", "closingprice"]
            }
        }

        static func order(judgingBy cells: [String]) -> [Column] { allCases }
    }

    private struct Key: Hashable {
        let day: Day
        let asset: String
        let currency: String
    }

    package let prices: [StoredPrice]
    package let remarks: [String]

    /// A row that names a contract is for `chainID`. `check` may refuse a price, which is then reported with the other
    /// bad rows.
    package init(
        _ source: SheetSource, named name: String, chainID: () throws -> ChainID,
        check: (StoredPrice) throws -> Void = { _ in }
    ) throws {
        let sheet = try Sheet<Column>(source)
        let mark = DecimalMark(
            amounts: sheet.rows.filter { $0.kind(of: .price) == nil }.compactMap { $0[.price] },
            separator: sheet.separator)
        var seen: [Key: (quote: Quote, line: Int)] = [:]
        remarks = sheet.remarks
        prices = try sheet.read { row -> StoredPrice? in
            let (asset, number): (String, String) = (try row.required(.asset), try row.required(.price))
            let contract: Address? = Address.looksLike(asset) ? try Address(parsing: asset) : nil
            let price = StoredPrice(
                day: try Self.day(row.required(.date)), chainID: contract == nil ? nil : try chainID(),
                asset: PriceTable.key(contract?.description ?? asset),
                currency: try Currency(parsing: row.required(.currency)).code,
                quote: try Quote(parsing: row.kind(of: .price) == nil ? mark.normalized(number) : number),
                source: .file(name: name))
            let key = Key(day: price.day, asset: price.asset, currency: price.currency)
            if let first = seen[key] {
                guard first.quote != price.quote else { return nil }
                throw Failure(.ambiguous, "line \(first.line) has another price for that day", next: "Keep one a day")
            }
            seen[key] = (price.quote, row.line)
            try check(price)
            return price
        }.compactMap { $0 }
    }

    /// Only a date that starts with its year has one reading. Spreadsheets may add a midnight to it.
    private static func day(_ text: String) throws -> Day {
        let date: Substring = text.prefix { $0 != " " && $0 != "T" }
        let fields: [String] = date.split { "-/.".contains($0) }.map { String($0).zeroPadded(to: 2) }
        let isMidnight: Bool = !text.dropFirst(date.count).contains(where: "123456789".contains)
        let failure = Failure(
            .malformed, "\(text.quoted) is not a date with the year first and no time of day",
            next: "Write it as 2026-03-31, since 01/02/2026 can be read in two ways")
        guard fields.count == 3, isMidnight else { throw failure }
        return Day(of: try recasting(as: { _ in failure }) { try Period(parsing: fields.joined(separator: "-")).start })
    }
}
