import Codecs
import Ethereum
import Keys
import Prices

@testable import AddressBook
@testable import Payments

func fuzzSheet(_ input: Bytes) throws {
    try refusable { try ENSName(parsing: String(decoding: input, as: UTF8.self)).namehash }
    try fuzzRows(in: .text(input))
}

private func fuzzPrices(in source: SheetSource) throws {
    for price in try PriceSheet(source, named: "prices.csv", chainID: { 1 }).prices {
        try require("a price reads back") { try Quote(parsing: price.quote.description) == price.quote }
    }
}

func fuzzRows(in source: SheetSource) throws {
    try refusable { try AddressSheet(source) }
    try refusable { try fuzzPrices(in: source) }
    let sheet = try Sheet<PayoutColumn>(source)
    for failure in UnknownColumns(of: sheet, knowing: [], people: []).failures { try refusable { throw failure } }
    let mark = DecimalMark(amounts: sheet.rows.compactMap { $0[.amount] }, separator: sheet.separator)
    let coin: Denomination = Chain(id: 1).coin
    _ = try sheet.read { row in
        let cells: [String] = PayoutColumn.allCases.compactMap { row[$0] }
        try require("a written row keeps its cells apart") {
            try CSV.rows(in: CSV.line(cells), separator: ",").flatMap(\.cells).count == cells.count
        }
        try refusable { try PaymentLink(parsing: row.required(.to)) }
        try refusable { try PrefixedAddress(parsing: row.required(.to)) }
        let number: String = try AmountCell(of: row)?.number(in: "USD", under: [], by: mark, isPriced: true) ?? ""
        try refusable { try Conversion(amount: number, currency: "USD", rate: row[.memo] ?? number).amount(in: coin) }
        let amount: UInt256 = try coin.parse(number)
        try require("an amount reads back") { try coin.parse(coin.number(amount)) == amount }
    }
}

/// No key is derived from a password, which would take nearly all the time.
func fuzzKeystore(_ input: Bytes) throws {
    try refusable { try SealedBox(parsing: input) }
    guard let derivation = try Keystore(json: JSON(parsing: input)).derivation else { return }
    try require("a key derivation reads back") { try KeyDerivation(json: derivation.json) == derivation }
}

func fuzzSafeFile(_ json: JSON) throws {
    try refusable { try TransactionBuilderFile(json: json) }
    let shared = try SharedSafeTransactions(json: json)
    try require("a shared Safe transaction reads back") {
        try SharedSafeTransactions(json: shared.json).json == shared.json
    }
}
