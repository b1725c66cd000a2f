import Accounts
import Codecs
import Ethereum
import Node

/// Finds the transactions that used nonces.
package struct NonceSearch: SessionClient {
    package let session: ChainSession

    package init(_ session: ChainSession) { self.session = session }

    /// The transactions that used these nonces, where the node can show them and their signatures bear it out.
    func findTransactions(byNonce nonceKeys: [NonceKey], upTo head: UInt64) throws -> [NonceKey: VerifiedTransaction] {
        let found = try blocks(thatUsed: nonceKeys, upTo: head).flatMap { try users(of: Set(nonceKeys), inBlock: $0) }
        return Dictionary(keepingFirst: found.map { ($0.nonceKey(on: network.chainID), $0) })
    }

    /// The block's transactions at these nonces whose signatures bear out what the node says of them.
    func users(of nonceKeys: Set<NonceKey>, inBlock block: UInt64) throws -> [VerifiedTransaction] {
        try node.ask(.transactions(inBlock: block))
            .filter { nonceKeys.contains(NonceKey($0.nonce, of: $0.sender, on: network.chainID)) }
            .compactMap { $0.verified() }
    }

    /// No call finds a transaction by its nonce, so each sender's count is bisected down to the block where it rose.
    func blocks(thatUsed nonceKeys: [NonceKey], upTo head: UInt64) throws -> [UInt64] {
        struct Probe: Hashable {
            let sender: Address
            let block: UInt64
        }

        var ranges: [NonceKey: ClosedRange<UInt64>] = Dictionary(uniqueKeysWithValues: nonceKeys.map { ($0, 0...head) })
        while case let wide = ranges.filter({ $0.value.lowerBound < $0.value.upperBound }), !wide.isEmpty {
            let probes: [NonceKey: Probe] = Dictionary(
                uniqueKeysWithValues: wide.map {
                    ($0, Probe(sender: $0.sender, block: ($1.lowerBound + $1.upperBound) / 2))
                })
            let distinct: [Probe] = probes.values.distinct
            let answers: [UInt64?] = try node.ask(
                .all(distinct.map { .transactionCountIfServed(of: $0.sender, at: .number($0.block)) }))
            let counts: [Probe: UInt64?] = Dictionary(uniqueKeysWithValues: zip(distinct, answers))
            for (nonceKey, range) in wide {
                guard let probe = probes[nonceKey] else { continue }
                // A node prunes only old state, so without an answer the search goes on among the newer blocks.
                let wasUsed: Bool = counts[probe]?.map { $0 > nonceKey.nonce } ?? false
                ranges[nonceKey] = wasUsed ? range.lowerBound...probe.block : probe.block + 1...range.upperBound
            }
        }
        return ranges.values.map(\.lowerBound).distinct
    }
}

extension VerifiedTransaction {
    /// The chain is given, since a transaction from before EIP-155 names none.
    func nonceKey(on chainID: ChainID) -> NonceKey { NonceKey(transaction.nonce, of: sender, on: chainID) }
}
