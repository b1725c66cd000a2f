import Accounts
import Codecs
import Ethereum
import Failures
import Node

/// What a proof states about the chain: some addresses with their balances at one block, and the owners of the Safes.
package struct StatedHoldings: Equatable, Sendable {
    package struct SafeSetup: Equatable, Sendable {
        package let owners: [Address]
        package let threshold: UInt64
        /// A module can spend with no owner's signature, which an auditor needs to know.
        package let modules: [Address]
    }

    package struct Holder: Equatable, Sendable {
        package let address: Address
        /// There is one balance for each asset, in the assets' order.
        package let balances: [UInt256]
        package let safe: SafeSetup?

        /// The keys that can sign for the address.
        package var signers: [Address] { safe?.owners ?? [address] }
        package var threshold: UInt64 { safe?.threshold ?? 1 }
    }

    package let chainID: ChainID
    package let block: BlockRef
    package let assets: [AssetInfo]
    package let holders: [Holder]

    /// Refuses whatever would count an address, an asset or an owner twice.
    init(chainID: ChainID, block: BlockRef, assets: [AssetInfo], holders: [Holder]) throws {
        try Limit.requests.check(holders.count)
        try requireDistinct(assets.map(\.id.label), "asset")
        try requireDistinct(holders.map(\.address), "address")
        for asset in assets {
            let symbol: String = asset.denomination.symbol
            guard symbol.unicodeScalars.allSatisfy(\.isSafeToShow) else {
                throw Failure.malformed("the symbol \(symbol.quoted) holds an invisible character")
            }
        }
        for holder in holders {
            try requireDistinct(holder.signers, "owner")
            guard holder.threshold > 0, holder.threshold <= holder.signers.count else {
                throw Failure.malformed("the threshold of \(holder.address) is not from 1 to its number of owners")
            }
        }
        self.chainID = chainID
        self.block = block
        self.assets = assets
        self.holders = holders
    }

    /// Each signed message holds this digest, so that no figure can be changed afterwards. The chain and the block
    /// stand in the message itself.
    var digest: Hash {
        var lines: [String] = ["time \(block.time)"]
        lines += assets.map { "asset \($0.id.label) \($0.denomination.decimals) \($0.denomination.symbol)" }
        for holder in holders {
            lines.append("address \(holder.address)")
            lines += holder.balances.map { "balance \($0)" }
            guard let safe = holder.safe else { continue }
            lines += ["threshold \(safe.threshold)"] + safe.owners.map { "owner \($0)" }
            lines += safe.modules.map { "module \($0)" }
        }
        return Hash(keccak: Bytes(lines.joined(separator: "\n").utf8))
    }
}

extension StatedHoldings.SafeSetup {
    init(_ state: SafeState) { self.init(owners: state.owners, threshold: state.threshold, modules: state.modules) }
}

extension AssetID {
    /// The name of an asset in a proof.
    package var label: String { contract?.description ?? "coin" }
}

private func requireDistinct<Item: Hashable>(_ items: [Item], _ noun: String) throws {
    var seen: Set<Item> = []
    if let repeated = items.first(where: { !seen.insert($0).inserted }) {
        throw Failure.malformed("the \(noun) \(repeated) is listed twice")
    }
}
