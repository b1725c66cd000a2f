import Accounts
import AddressBook
import Codecs
import Ethereum
import Failures

/// Turns the rows of a payout file into payouts.
struct PayoutReader {
    let session: ChainSession
    let batch: String
    let sheet: Sheet<PayoutColumn>
    private let mark: DecimalMark
    private let splitAmounts: SplitAmounts
    private let usualCurrency: AssetInfo?
    private var currencies: [String: Result<AssetInfo, any Error>] = [:]
    private var referenceLines: [String: Int] = [:]
    private var occurrences: [Transfer: UInt64] = [:]

    init(_ file: Bytes, batch: String, token: String?, session: ChainSession) throws {
        self.session = session
        self.batch = batch
        sheet = try Sheet(file)
        mark = DecimalMark(amounts: sheet.rows.compactMap { $0[.amount] }, separator: sheet.separator)
        splitAmounts = SplitAmounts(in: sheet)
        usualCurrency = try token.map { text in try withContext("--token") { try TokenLookup(session).currency(text) } }
        guard token != nil || sheet.rows.contains(where: { $0.asset != nil || $0[.tokenType] != nil }) else {
            throw noAsset("the file")
        }
    }

    mutating func payout(_ row: Sheet<PayoutColumn>.Row) throws -> Payout {
        let network: Network = session.network
        if let chain = row[.chain],
            ![network.name, "\(network.chainID)", Chain(id: network.chainID).title].contains(where: {
                NameRule.same($0, chain)
            })
        {
            throw Failure(
                .usage, "it is for the network \(chain.quoted), not \(network.name)",
                next: "Pay each network from a file of its own")
        }
        let recipient: Address = try NameResolver(session.store).address(of: row.required(.to))
        let currency: AssetInfo = try currency(of: row)
        if let symbol = row[.symbol], row.asset != symbol || row[.tokenType] != nil,
            !NameRule.same(symbol, currency.denomination.symbol)
        {
            throw Failure(
                .ambiguous, "its symbol is \(symbol.quoted), but its token is \(currency.denomination.symbol.quoted)",
                next: "Correct one of the two")
        }
        try splitAmounts.check(row)
        let amount: UInt256 = try currency.denomination.parse(mark.normalized(row.required(.amount)))
        guard amount > 0 else { throw Failure(.badAmount, "its amount is 0", next: "Remove a row that pays nothing") }
        let transfer = Transfer(recipient: recipient, asset: currency.id, amount: amount)
        let reference: String = row[.reference] ?? derivedReference(for: transfer)
        if let first = referenceLines.updateValue(row.line, forKey: reference) {
            throw Failure(
                .ambiguous, "line \(first) has the reference \(reference.quoted) too",
                next: "Give each row its own reference")
        }
        return Payout(line: row.line, currency: currency, transfer: transfer, reference: reference, memo: row[.memo])
    }

    private mutating func currency(of row: Sheet<PayoutColumn>.Row) throws -> AssetInfo {
        let coin = AssetInfo(coinOf: session.network)
        switch (row[.tokenType]?.lowercased(), row[.tokenType] == nil ? row.asset : row[.token]) {
        case ("native", nil):
            return coin
        case ("native", _?):
            throw Failure(.malformed, "its token_type is native, yet it names a token", next: "Clear one of the two")
        case ("erc20", let text?), (nil, let text?):
            let currency: Result<AssetInfo, any Error> =
                currencies[text] ?? Result { try TokenLookup(session).currency(text) }
            currencies[text] = currency
            return try currency.get()
        case ("erc20", nil), (nil, nil):
            guard let usualCurrency else { throw noAsset("it") }
            return usualCurrency
        case (let type?, _):
            throw Failure(
                .unsupported, "its token_type is \(type.quoted), not native or erc20",
                next: "Send an NFT with \(command: "send", options: "nft")")
        }
    }

    private mutating func derivedReference(for transfer: Transfer) -> String {
        occurrences[transfer, default: 0] += 1
        return DerivedReference.make(for: transfer, occurrence: occurrences[transfer, default: 0], in: batch)
    }

    private func noAsset(_ subject: String) -> Failure {
        Failure(
            .usage, "\(subject) names no token or coin",
            next: "Fill in a token column, or add \(option: "token"); the coin is \(session.network.symbol.escaped)")
    }
}

extension Sheet<PayoutColumn>.Row {
    fileprivate var asset: String? { self[.token] ?? self[.symbol] }
}

extension BatchDrafter {
    /// `token` is for the rows that name none.
    package func payouts(in file: Bytes, batch: String, token: String?) throws -> [Payout] {
        var reader = try PayoutReader(file, batch: batch, token: token, session: session)
        for remark in reader.sheet.remarks { observer.warn(remark) }
        let sheet: Sheet<PayoutColumn> = reader.sheet
        return try sheet.read { try reader.payout($0) }
    }
}
