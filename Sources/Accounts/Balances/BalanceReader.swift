import Codecs
import Ethereum
import Failures
import Node

/// Balances at one block.
package struct BalanceReading {
    package var amounts: [BalanceKey: UInt256] = [:]
    /// Tokens that had no contract at that block, so that nobody held any.
    var absent: Set<Address> = []
    /// Tokens that would not give some balance.
    package var unreadable: Set<Address> = []
}

/// Reads many balances at one block, through Multicall3 where the chain has it.
package struct BalanceReader: SessionClient {
    package let session: ChainSession

    package init(_ session: ChainSession) { self.session = session }

    /// This many balances stay well within the gas that nodes give one call.
    private static let multicallSize: Int = 500
    /// So few calls fit in any provider's batch, which spares the request that looks for Multicall3.
    private static let maxReadSingly: Int = 10

    /// A balance that Multicall3 leaves unanswered is read alone, since one token can use up the gas of all.
    package func read(_ keys: [BalanceKey], at block: UInt64) throws -> BalanceReading {
        var reading = BalanceReading(amounts: try readTogether(keys, at: block))
        let rest: [BalanceKey] = keys.filter { reading.amounts[$0] == nil }
        reading.amounts.merge(try readSingly(rest, at: block)) { first, _ in first }
        let silent: [Address] = rest.filter { reading.amounts[$0] == nil }.compactMap(\.asset.contract).distinct
        let codes: [Bytes] = try node.ask(.all(silent.map { .code(of: $0, at: block) }))
        reading.absent = Set(zip(silent, codes).filter(\.1.isEmpty).map(\.0))
        reading.unreadable = Set(silent).subtracting(reading.absent)
        for key in rest where key.asset.contract.map(reading.absent.contains) == true { reading.amounts[key] = 0 }
        return reading
    }

    /// Reads each balance by a call of its own. A token that gives no number is left out.
    func readSingly(_ keys: [BalanceKey], at block: UInt64) throws -> [BalanceKey: UInt256] {
        let queries: [Query<UInt256?>] = keys.map { key in
            key.asset == .coin
                ? Query<UInt256>.balance(of: key.address, in: .coin, at: .number(block)).map { $0 }
                : Query<Execution<Bytes>>.call(key.call, at: .number(block)).map(\.word)
        }
        let answers: [UInt256?] = try session.ask(each: queries, doing: "Reading balances")
        return Dictionary(keepingFirst: zip(keys, answers)).compactMapValues { $0 }
    }

    private func readTogether(_ keys: [BalanceKey], at block: UInt64) throws -> [BalanceKey: UInt256] {
        guard keys.count > Self.maxReadSingly else { return [:] }
        guard try !node.ask(.code(of: Multicall3.address, at: block)).isEmpty else { return [:] }
        defer { observer.progress(nil) }
        var amounts: [BalanceKey: UInt256] = [:]
        for chunk in keys.chunks(of: Self.multicallSize) {
            observer.progress("Reading balances: \(amounts.count) of \(keys.count)")
            let words: [UInt256?] = try node.ask(Multicall3.words(of: chunk.map(\.call), at: block))
            for (key, word) in zip(chunk, words) { amounts[key] = word }
        }
        return amounts
    }

    /// Reads every balance at one block. Those of the latest block are kept as the last known.
    package func balances(of accounts: [Account], at past: UInt64? = nil) throws -> BalanceSnapshot {
        let head: UInt64 = try node.ask(.head).number
        let block: UInt64 = past ?? head
        guard block <= head else {
            throw Failure(.notFound, "\(network.name) has no block \(block) yet", next: "Its latest is \(head)")
        }
        let keys = BalanceKey.all(
            of: accounts.map(\.address).distinct, in: try TokenTable(store).currencies(on: network))
        let reading: BalanceReading = try read(keys, at: block)
        let added: [Address] = past == nil ? try TokenTable(store).addedTokens(on: network.chainID).map(\.address) : []
        if let token = reading.unreadable.first ?? added.first(where: reading.absent.contains) {
            throw Failure.unreadableBalance(of: token)
        }
        if past == nil { try LastBalanceTable(store).saveLastKnown(reading.amounts, at: block, on: network.chainID) }
        return try BalanceSnapshot(of: accounts, on: network, in: store, block: block, amounts: reading.amounts)
    }
}

extension Failure {
    package static func unreadableBalance(of token: Address) -> Failure {
        Failure(
            .nodeRefused, "a balance could not be read from the token \(token)",
            next: "Try another node. If the token is broken, run \(watcher: "token remove \(token)")")
    }

}
