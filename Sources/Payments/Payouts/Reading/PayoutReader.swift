import Accounts
import AddressBook
import Codecs
import Envelope
import Ethereum
import Failures

/// Turns the rows of a payout file into payouts, and notes all that is wrong with them.
struct PayoutReader {
    private typealias Row = Sheet<PayoutColumn>.Row

    private let session: ChainSession
    private let options: Payroll.Options
    private let sheet: Sheet<PayoutColumn>
    private let mark: DecimalMark
    private let headingSigns: [String]
    private let splitAmounts: SplitAmounts
    private let usualCurrency: AssetInfo?
    /// The contacts by their names in lower case, if the file has names to compare.
    private let contacts: [String: Contact]
    private var rates: Rates
    private var currencies: [String: Result<AssetInfo, any Error>] = [:]
    private var referenceLines: [String: Int] = [:]
    private var occurrences: [Bytes: UInt64] = [:]
    private(set) var problems: [SheetProblem]
    private(set) var warnings: [String]

    init(_ sheet: Sheet<PayoutColumn>, options: Payroll.Options, session: ChainSession) throws {
        self.session = session
        self.options = options
        self.sheet = sheet
        mark = DecimalMark(amounts: sheet.rows.compactMap { AmountCell(of: $0)?.typed }, separator: sheet.separator)
        headingSigns = AmountCell.signs(inHeading: sheet.headings[.amount] ?? "")
        splitAmounts = SplitAmounts(in: sheet)
        let lookup = TokenLookup(session)
        usualCurrency = try options.token.map { text in try withContext("--token") { try lookup.currency(text) } }
        rates = try withContext("--rate") { try Rates(options.rates, in: session) }
        let mayNamePeople: Bool = sheet.has(.name) || !sheet.unknownColumns.isEmpty
        let known: [Contact] = mayNamePeople ? try ContactTable(session.store).contacts() : []
        contacts = Dictionary(keepingFirst: known.map { ($0.name.lowercased(), $0) })

        let assets: [AssetInfo] = try TokenTable(session.store).currencies(on: session.network)
        let unknown = UnknownColumns(of: sheet, knowing: assets, people: Set(contacts.keys))
        problems = unknown.failures.map { SheetProblem(line: nil, $0) }
        warnings = sheet.remarks
    }

    /// The rows that have no problem.
    mutating func payouts() throws -> [Payout] {
        guard usualCurrency != nil || sheet.rows.contains(where: { $0.asset != nil || $0[.tokenType] != nil }) else {
            problems.append(SheetProblem(line: nil, noAsset("the file")))
            return []
        }
        var payouts: [Payout] = []
        for row in sheet.rows {
            var found: [SheetProblem] = []
            let payout: Payout? = try payout(row, problems: &found)
            problems += found
            if let payout, found.isEmpty { payouts.append(payout) }
        }
        payouts = withoutUnpriced(payouts)
        let titles = TitleCheck(for: payouts, on: session.network)
        problems += sheet.titles.compactMap(titles.failure).map { SheetProblem(line: nil, $0) }
        problems.sort { ($0.line ?? 0) < ($1.line ?? 0) }
        // A bad row may be the one that a rate is for.
        if problems.isEmpty { checkUnusedRates(beside: payouts) }
        warnings += rates.fetched.map { "The node's feeds give the rate \($0). Compare it with another source." }
        return payouts
    }

    /// The chain, the recipient and the amount are read apart, so that one run shows the faults of all three.
    private mutating func payout(_ row: Row, problems found: inout [SheetProblem]) throws -> Payout? {
        guard try found.noting(at: row.line, row.requireIntact) != nil else { return nil }
        try found.noting(at: row.line) { try checkChain(of: row) }
        let recipient: Recipient? = try found.noting(at: row.line) { try self.recipient(of: row) }
        let currency: AssetInfo? = try found.noting(at: row.line) { try self.currency(of: row) }
        guard let currency,
            let (amount, conversion) = try found.noting(at: row.line, { try amount(of: row, in: currency) }),
            let recipient
        else { return nil }

        let transfer = Transfer(recipient: recipient.address, asset: currency.id, amount: amount)
        let reference: String = row[.reference] ?? derivedReference(for: transfer, price: conversion?.price)
        try found.noting(at: row.line) { try checkReferenceFormat(of: row) }
        try found.noting(at: row.line) { try claim(reference, for: row) }
        return Payout(
            line: row.line, currency: currency, payment: transfer, reference: reference,
            memo: row[.memo] ?? options.memo,
            details: PayoutClaims(name: row[.name], ensName: recipient.ensName?.description, conversion: conversion))
    }

    private func checkChain(of row: Row) throws {
        let network: Network = session.network
        guard let chain = row[.chain], !network.isNamed(chain) else { return }
        throw Failure(
            .usage, "it is for the network \(chain.quoted), not \(network.name)",
            next: "Pay each network from a file of its own")
    }

    private func recipient(of row: Row) throws -> Recipient {
        let recipient: Recipient = try RecipientResolver(session).recipient(row.required(.to))
        guard !options.allowsNameMismatch, let name = row[.name] else { return recipient }
        let named: Address? = name.isWholeAddress ? try Address(parsing: name) : contacts[name.lowercased()]?.address
        guard let named, named != recipient.address else { return recipient }
        throw Failure(
            labelled: .nameMismatch, "it pays \(recipient.address), but \(name.quoted) is \(named)",
            next: "Correct the row or the contact. If the row is right, add \(allow: .nameMismatch)")
    }

    private mutating func currency(of row: Row) throws -> AssetInfo {
        let currency: AssetInfo = try asset(of: row)
        if let symbol = row[.symbol], row.asset != symbol || row[.tokenType] != nil,
            !NameRule.same(symbol, currency.denomination.symbol)
        {
            throw Failure(
                .ambiguous, "its symbol is \(symbol.quoted), but its token is \(currency.denomination.symbol.quoted)",
                next: "Correct one of the two")
        }
        return currency
    }

    private mutating func asset(of row: Row) throws -> AssetInfo {
        switch (row[.tokenType]?.lowercased(), row[.tokenType] == nil ? row.asset : row[.token]) {
        case ("native", nil):
            return AssetInfo(coinOf: session.network)
        case ("native", _?):
            throw Failure(.malformed, "its token_type is native, yet it names a token", next: "Clear one of the two")
        case ("erc20", let text?), (nil, let text?):
            let currency: Result<AssetInfo, any Error> = currencies[text] ?? Result { try lookUp(text) }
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

    private func lookUp(_ token: String) throws -> AssetInfo {
        do {
            return try TokenLookup(session).currency(token)
        } catch let failure as Failure where failure.code == .notFound && UnknownColumns.isFiat(token) {
            throw Failure(
                .notFound, "\(token.quoted) is a currency, not a token",
                next: "Call that column \"priced in\", and add \(option: "token") and \(option: "rate")")
        }
    }

    /// A row that is priced in the very asset that it pays needs no rate.
    private mutating func amount(of row: Row, in asset: AssetInfo) throws -> (UInt256, Conversion?) {
        try splitAmounts.check(row)
        guard let cell = AmountCell(of: row) else {
            throw Failure(.malformed, "\"amount\" is empty", next: "Fill it in")
        }
        let unit: Denomination = asset.denomination
        var conversion: Conversion?
        if let text = row[.pricedIn], !asset.isNamed(text) {
            let currency: String = try Money.currency(parsing: text)
            let number: String = try cell.number(in: currency, under: headingSigns, by: mark, isPriced: true)
            conversion = try rates.conversion(of: Money(number, currency: currency), into: asset)
        }
        let amount: UInt256 =
            try conversion?.amount(in: unit)
            ?? unit.parse(cell.number(in: unit.symbol, under: headingSigns, by: mark, isPriced: false))
        guard amount > 0 else { throw Failure(.badAmount, "its amount is 0", next: "Remove a row that pays nothing") }
        return (amount, conversion)
    }

    private mutating func derivedReference(for transfer: Transfer, price: Money?) -> String {
        let content: Bytes = DerivedReference.content(of: transfer, price: price)
        occurrences[content, default: 0] += 1
        return DerivedReference.make(from: content, occurrence: occurrences[content, default: 0], in: options.batch)
    }

    /// The same invoice typed as it is shown would be another reference, and be paid again.
    private func checkReferenceFormat(of row: Row) throws {
        guard case .number(let sign, let isPadded) = row.kind(of: .reference), sign != nil || isPadded else { return }
        throw Failure(
            .ambiguous, "its reference is the number \(row[.reference] ?? ""), to which the cell's format adds",
            next: "Format the cell as text, and type the reference as it should read")
    }

    private mutating func claim(_ reference: String, for row: Row) throws {
        guard let first = referenceLines.updateValue(row.line, forKey: reference) else { return }
        throw Failure(
            .ambiguous, "line \(first) has the reference \(reference.quoted) too",
            next: "Give each row its own reference")
    }

    /// Beside converted rows of its asset, an empty "priced in" was more likely forgotten than meant.
    private mutating func withoutUnpriced(_ payouts: [Payout]) -> [Payout] {
        let converted = Set(payouts.filter { $0.price != nil }.map(\.currency.id))
        let emptyLines = Set(sheet.rows.filter { $0[.pricedIn] == nil }.map(\.line))
        let isUnpriced: (Payout) -> Bool = { emptyLines.contains($0.line) && converted.contains($0.currency.id) }
        for row in payouts.filter(isUnpriced) {
            let failure = Failure(
                .ambiguous, "\"priced in\" is empty beside rows that are converted, so it would pay \(row.summary)",
                next: "Write its currency there, or \(row.currency.denomination.symbol.escaped) if that is meant")
            problems.append(SheetProblem(line: row.line, failure))
        }
        return payouts.filter { !isUnpriced($0) }
    }

    /// Whoever gives a rate for an asset expects its rows to be converted. If none is, 50 dollars would be 50 ETH.
    private mutating func checkUnusedRates(beside payouts: [Payout]) {
        for (text, asset, isAssetConverted) in rates.unused {
            let unconverted: Payout? = payouts.first { asset == nil || $0.currency.id == asset }
            guard !isAssetConverted, let row = unconverted else {
                warnings.append("No row uses the rate \(text.quoted).")
                continue
            }
            let failure = Failure(
                .ambiguous, "no row uses the rate \(text.quoted), so line \(row.line) would pay \(row.summary)",
                next: "Name each row's currency in a column \"priced in\", or leave the rate out")
            problems.append(SheetProblem(line: nil, failure))
        }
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
