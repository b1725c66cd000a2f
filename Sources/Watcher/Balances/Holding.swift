import Codecs
import Ethereum
import Node

/// One address's share of one asset.
package struct Holding: Hashable, Sendable {
    package let address: Address
    /// Nil for the coin.
    package let token: Address?

    /// The token as a table's key has it.
    var tokenKey: String { token?.bytes.prefixedHex ?? "" }

    static func all(of addresses: [Address], in currencies: [Currency]) -> [Holding] {
        addresses.flatMap { address in currencies.map { Holding(address: address, token: $0.token) } }
    }

    fileprivate var call: Call {
        guard let token else { return Multicall3.balanceCall(of: address) }
        return Call(to: token, data: ERC20.balanceOf.calldata([.address(address)]))
    }
}

extension Holding {
    /// From the columns `address` and `token`.
    init(_ row: Row) throws {
        address = try row.next()
        token = try row.next { (key: String) in key.isEmpty ? nil : try Address(parsing: key) }
    }
}

/// Balances at one block.
struct Reading {
    var amounts: [Holding: UInt256] = [:]
    /// Tokens that had no contract at that block, so that nobody held any.
    var absent: Set<Address> = []
    /// Tokens that would not give some balance.
    var unreadable: Set<Address> = []
}

extension Watcher {
    /// Well within the gas that nodes give one call.
    private static let multicallSize: Int = 500
    /// So few calls fit in any provider's batch, which spares the request that looks for Multicall3.
    private static let mostReadSingly: Int = 10

    /// What Multicall3 leaves unanswered is asked alone, since one token can use up the gas of all.
    func read(_ holdings: [Holding], at block: UInt64) throws -> Reading {
        var reading = Reading(amounts: try readTogether(holdings, at: block))
        let rest: [Holding] = holdings.filter { reading.amounts[$0] == nil }
        reading.amounts.merge(try readSingly(rest, at: block)) { first, _ in first }
        let silent: [Address] = rest.filter { reading.amounts[$0] == nil }.compactMap(\.token).distinct
        let codes: [Bytes] = try node.ask(.all(silent.map { .code(of: $0, at: block) }))
        reading.absent = Set(zip(silent, codes).filter(\.1.isEmpty).map(\.0))
        reading.unreadable = Set(silent).subtracting(reading.absent)
        for holding in rest where holding.token.map(reading.absent.contains) == true { reading.amounts[holding] = 0 }
        return reading
    }

    /// One call for each holding. A token that gives no number is left out.
    func readSingly(_ holdings: [Holding], at block: UInt64) throws -> [Holding: UInt256] {
        let queries: [Query<UInt256?>] = holdings.map { holding in
            holding.token == nil
                ? Query<UInt256>.balance(of: holding.address, in: nil, at: .number(block)).map { $0 }
                : Query<Execution<Bytes>>.call(holding.call, at: .number(block)).map(\.word)
        }
        let answers: [UInt256?] = try ask(each: queries, doing: "Reading balances")
        return Dictionary(keepingFirst: zip(holdings, answers)).compactMapValues { $0 }
    }

    private func readTogether(_ holdings: [Holding], at block: UInt64) throws -> [Holding: UInt256] {
        guard holdings.count > Self.mostReadSingly else { return [:] }
        guard try !node.ask(.code(of: Multicall3.address, at: block)).isEmpty else { return [:] }
        defer { observer.progress(nil) }
        var amounts: [Holding: UInt256] = [:]
        for chunk in holdings.chunks(of: Self.multicallSize) {
            observer.progress("Reading balances: \(amounts.count) of \(holdings.count)")
            let words: [UInt256?] = try node.ask(Multicall3.words(of: chunk.map(\.call), at: block))
            for (holding, word) in zip(chunk, words) { amounts[holding] = word }
        }
        return amounts
    }
}
