import Codecs
import Ethereum
import Node

package struct NFT: Sendable, JSONConvertible {
    package let account: Account
    package let contract: Address
    package let standard: String
    /// The contract's own word.
    package let symbol: String
    package let id: UInt256
    package let count: UInt256

    package var json: JSON {
        [
            "wallet": account.wallet, "address": account.address, "token": contract, "standard": standard,
            "symbol": symbol, "tokenId": id, "amount": count,
        ]
    }
}

extension Watcher {
    /// Those that the accounts have received, and that their contracts say they still hold.
    package func nfts(of accounts: [Account], fromBlock: UInt64?) throws -> (block: UInt64, nfts: [NFT]) {
        let block: UInt64 = try node.ask(.head).number
        let leads: [Lead] = try leads([.erc721, .erc1155], of: accounts, from: fromBlock, upTo: block)
        let queries: [Query<UInt256?>] = leads.map { lead in
            let owner: Address = lead.account.address
            // ownerOf fails for an item that has been burnt.
            return lead.kind == .erc721
                ? lead.ask(ERC721.ownerOf, .uint(lead.item), at: block).map { $0.word?.word == owner.word ? 1 : 0 }
                : lead.ask(ERC1155.balanceOf, .address(owner), .uint(lead.item), at: block).map(\.word)
        }
        let counts: [(Lead, UInt256?)] = Array(zip(leads, try ask(each: queries, doing: "Reading NFTs")))
        warn(ofSilent: counts.filter { $1 == nil }.map(\.0.contract), about: "who holds its items")
        let stated: [Address: Denomination] = try store.statedDenominations(on: network.chainID)
        let held: [NFT] = counts.compactMap { lead, count in
            guard let count, count > 0 else { return nil }
            return NFT(
                account: lead.account, contract: lead.contract, standard: lead.kind == .erc721 ? "ERC-721" : "ERC-1155",
                symbol: stated[lead.contract]?.symbol ?? "?", id: lead.item, count: count)
        }
        return (block, held)
    }
}
