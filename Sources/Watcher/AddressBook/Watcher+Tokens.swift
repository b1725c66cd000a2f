import Codecs
import Ethereum
import Failures
import Node

extension Watcher {
    /// The asset that a symbol or a contract names. A contract that was never added is asked about itself.
    package func currency(_ text: String) throws -> Currency {
        let known: [Currency] = try store.currencies(on: network)
        guard Address.isMeant(by: text) else { return try known.currency(withSymbol: text) }
        let contract = try Address(parsing: text)
        if Token.isCoin(contract, on: network.chainID) { return Currency(coinOf: network) }
        return try known.first { $0.token == contract } ?? Currency(token(at: contract))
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
        guard decimals == statedDecimals ?? decimals else {
            throw Failure(
                .mismatch, "the contract has \(counted(statedDecimals ?? 0, "decimal")), not \(decimals)",
                next: "Leave --decimals out")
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
        (1...32).contains(symbol.unicodeScalars.count) && symbol == symbol.escaped && !Address.isMeant(by: symbol)
    }

    private static func unstated(_ property: String, by contract: Address) -> Failure {
        Failure(
            .usage, "the token \(contract) states no usable \(property)",
            next: "Give it with `coldpair-watch token add \(contract) --\(property) VALUE`")
    }
}
