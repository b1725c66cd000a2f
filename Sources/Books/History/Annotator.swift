import Accounts
import AddressBook
import Codecs
import Database
import Envelope
import Ethereum
import Payments
import Review

/// Names and flags movements as they are read, so that adding a token or a contact corrects the past too.
struct Annotator {
    /// What we noted when we drafted a movement.
    private typealias Notes = (claims: Claims, batch: String?, isPlainTransfer: Bool)

    private let books: Books
    private let knownSafeTransactions: KnownSafeTransactions
    private let names: PartyNames
    /// The addresses of the group whose books are read, if it is one.
    private let group: Set<Address>?
    private let labels: [EntryID: Label]
    private let tokens: [Address: KnownToken]
    private let stated: [Address: Denomination]
    private var named = Lookalikes()

    var ownCount: Int { names.own.count }

    init(_ books: Books, group: Set<Address>?, labels: [EntryID: Label]) throws {
        self.books = books
        self.group = group
        knownSafeTransactions = KnownSafeTransactions(books.store)
        names = try PartyNames(books)
        self.labels = labels
        tokens = Dictionary(
            keepingFirst: try TokenCatalogue(books.store).catalogue(on: books.network).map { ($0.token.address, $0) })
        stated = try TokenCatalogue(books.store).statedDenominations(on: books.chainID)
        for address in names.current.keys { named.insert(address) }
    }

    /// The entry is not yet known to be part of a trade, which only its whole transaction shows.
    func entry(_ movement: Movement, of account: Account) throws -> Entry {
        let id: EntryID = movement.id
        let denomination: Denomination = denomination(of: movement)
        let notes: Notes? = try movement.safeRow.flatMap(notes(ofRow:)) ?? movement.payment.flatMap(notes(ofPayment:))
        let isKnownAsset: Bool = movement.asset.contract.map { tokens[$0]?.standing == .added } ?? true
        return Entry(
            id: id, movement: movement, account: account, chainID: books.chainID, denomination: denomination,
            contact: names.name(of: movement.counterparty, at: movement.time), claims: notes?.claims ?? Claims(),
            batch: notes?.batch, flags: try flags(of: movement, in: denomination, isDrafted: notes != nil),
            label: labels[id] ?? Label(), kind: kind(of: movement), isCounted: isKnownAsset && movement.item == nil,
            isPayoutRow: notes?.batch != nil || (movement.safeRow != nil && notes?.isPlainTransfer == true))
    }

    private func kind(of movement: Movement) -> Entry.Kind {
        guard movement.amount > 0 else { return .call }
        let party: Address = movement.counterparty
        if group?.contains(party) ?? names.isOwn(party, at: movement.time) { return .transfer }
        return movement.recipient == movement.address ? .income : .expense
    }

    private func denomination(of movement: Movement) -> Denomination {
        guard let token = movement.asset.contract else { return books.network.coin }
        guard movement.item == nil else { return Denomination(symbol: stated[token]?.symbol ?? "?", decimals: 0) }
        return tokens[token]?.token.denomination ?? Denomination(symbol: "?", decimals: 0)
    }

    private func notes(ofPayment payment: UUID) throws -> Notes? {
        try notes(from: "payments WHERE id = ?", [payment])
    }

    private func notes(ofRow row: SafeRowID) throws -> Notes? {
        guard let position = row.position else { return nil }
        return try notes(from: "safe_rows WHERE hash = ? AND position = ?", [row.safeTxHash, position])
            ?? knownSafeTransactions.message(withHash: row.safeTxHash).map { (Claims(memo: $0.memo), nil, false) }
    }

    private func notes(from source: String, _ values: [any Storable]) throws -> Notes? {
        try books.database.rows("SELECT claims, batch, recipient IS NOT NULL FROM \(source)", values) { row -> Notes in
            (try row.next(Claims.init(json:)), try row.next(), try row.next())
        }.first
    }

    private func flags(of movement: Movement, in denomination: Denomination, isDrafted: Bool) throws -> [Entry.Flag] {
        let known: KnownToken? = movement.asset.contract.flatMap { tokens[$0] }
        let isNFT: Bool = movement.item != nil
        let isUnasked: Bool = !movement.isSigned && !isDrafted
        let isSafesOwn: Bool = movement.safeRow != nil && movement.sender == movement.address
        let isLookalike: Bool = try isUnasked && isLookalike(movement.counterparty, at: movement.time)
        // An NFT that an operator takes must show.
        let isOwnNFT: Bool = isNFT && (!isUnasked || (movement.sender == movement.address && !isLookalike))
        let isUnverified: Bool = movement.asset != .coin && known?.standing != .added && !isOwnNFT
        let isFake: Bool = isUnverified && known?.borrowsSymbol == true
        let isZero: Bool = isUnasked && movement.amount == 0
        let isDust: Bool =
            isLookalike && !isZero && !isNFT && movement.recipient == movement.address
            && denomination.isDust(movement.amount)
        let isForged: Bool = isUnasked && movement.sender == movement.address && (isZero || isFake)
        let conditions: [(Entry.Flag, Bool)] = [
            (.failed, movement.isFailed),
            (.paidByContract, movement.step == Movement.Step.internalPayment && !isSafesOwn),
            (.withdrawal, movement.hash == nil), (.nft, isNFT), (.unverified, isUnverified), (.borrowedSymbol, isFake),
            (.zeroValue, isZero), (.dust, isDust), (.lookalike, isLookalike),
            (.poisoning, isForged || (isLookalike && (isZero || isDust || isUnverified))),
        ]
        return conditions.filter(\.1).map(\.0)
    }

    private func isLookalike(_ address: Address, at time: UInt64) throws -> Bool {
        try names.name(of: address, at: time) == nil
            && (named.twin(of: address) != nil || PayeeTable(books.store).payee(resembling: address) != nil)
    }
}

extension Denomination {
    /// Dust is under one unit of a token with few decimals, which is most often a dollar, or else up to a thousandth.
    fileprivate func isDust(_ amount: UInt256) -> Bool {
        decimals <= 6
            ? amount.description.count <= decimals : (amount.minus(1) ?? 0).description.count <= decimals - 3
    }
}
