import Codecs
import Ethereum
import Failures
import Node

/// Asks token contracts about themselves.
package struct TokenLookup: SessionClient {
    package let session: ChainSession

    package init(_ session: ChainSession) { self.session = session }

    /// The asset that a symbol or a contract names. A contract that was never added is asked about itself.
    package func currency(_ text: String) throws -> AssetInfo {
        let known: [AssetInfo] = try TokenTable(store).currencies(on: network)
        guard Address.looksLike(text) else { return try known.currency(withSymbol: text) }
        let contract = try Address(parsing: text)
        if Token.isCoin(contract, on: network.chainID) { return AssetInfo(coinOf: network) }
        return try known.first { $0.id == .token(contract) } ?? AssetInfo(token(at: contract))
    }

    /// Asks a contract for its symbol and decimals. Both are optional in ERC-20, so the person may give them.
    package func token(at contract: Address, symbol: String? = nil, decimals: UInt8? = nil) throws -> Token {
        func read(_ function: ABIFunction, _ arguments: ABIValue...) -> Query<Execution<Bytes>> {
            .call(Call(to: contract, data: function.calldata(arguments)))
        }

        let (balance, symbolResult, decimalsResult) = try node.ask(
            together: read(ERC20.balanceOf, .address(contract)), read(ERC20.symbol), read(ERC20.decimals))
        guard balance.word != nil else {
            throw Failure(
                .notFound, "there is no ERC-20 token at \(contract) on \(network.name)",
                next: "Check the address and the network")
        }
        let statedDecimals: UInt8? = decimalsResult.word?.asUInt64.flatMap(UInt8.init(exactly:))
        guard let decimals = decimals ?? statedDecimals else { throw Self.unstated("decimals", by: contract) }
        guard statedDecimals == nil || statedDecimals == decimals else {
            throw Failure(
                .mismatch, "the contract has \(pluralized(statedDecimals ?? 0, "decimal")), not \(decimals)",
                next: "Leave \(option: "decimals") out")
        }
        guard let symbol = symbol ?? symbolResult.output.flatMap(ERC20.text(inResult:))?.trimmed, Self.isPlain(symbol)
        else {
            throw Self.unstated("symbol", by: contract)
        }
        return Token(
            chainID: network.chainID, address: contract, denomination: Denomination(symbol: symbol, decimals: decimals))
    }

    /// A symbol stands beside amounts, so it must not be able to pass for other text.
    private static func isPlain(_ symbol: String) -> Bool {
        (1...32).contains(symbol.unicodeScalars.count) && symbol == symbol.escaped && !Address.looksLike(symbol)
    }

    private static func unstated(_ property: String, by contract: Address) -> Failure {
        Failure(
            .usage, "the token \(contract) states no usable \(property)",
            next: "Give it with \(watcher: "token add \(contract)", options: "\(property) VALUE")")
    }

    /// Stores what new contracts call themselves. The flag marks an NFT. One that will not say is "?", with no
    /// decimals.
    package func discover(_ contracts: [Address: Bool]) throws {
        let unseen: [(key: Address, value: Bool)] = try contracts.filter { contract, _ in
            try !TokenCatalogue(store).hasSeen(contract, on: network.chainID)
        }
        let answers: [Denomination] = try session.ask(
            each: unseen.map { Self.statedDenomination(of: $0.key) }, doing: "Reading tokens")
        try store.database.transaction {
            for ((contract, isNFT), stated) in zip(unseen, answers) {
                let denomination = Denomination(symbol: stated.symbol, decimals: isNFT ? 0 : stated.decimals)
                try TokenCatalogue(store).recordSeen(contract, as: denomination, isNFT: isNFT, on: network.chainID)
            }
        }
    }

    /// What a contract calls itself, which is untrusted text.
    package static func statedDenomination(of contract: Address) -> Query<Denomination> {
        output(of: ERC20.symbol, at: contract).and(output(of: ERC20.decimals, at: contract)).map { symbol, decimals in
            let text = String((ERC20.text(inResult: symbol) ?? "?").unicodeScalars.prefix(32))
            let places: UInt8? = UInt256(bigEndian: decimals)?.asUInt64.flatMap(UInt8.init(exactly:))
            return Denomination(symbol: text, decimals: places ?? 0)
        }
    }

    /// The output is empty on any refusal, since an untrusted contract must not be able to stop a sync.
    private static func output(of function: ABIFunction, at contract: Address) -> Query<Bytes> {
        let call: JSON = ["to": contract, "data": function.selector.prefixedHex]
        return Query("eth_call", call, BlockTag.latest, read: { try $0.data() }, refused: { _ in [] })
    }
}
