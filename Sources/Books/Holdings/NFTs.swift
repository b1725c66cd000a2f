import Accounts
import Codecs
import Ethereum
import Node

package struct NFT: Sendable, JSONConvertible {
    package let account: Account
    package let contract: Address
    package let standard: String
    /// The symbol that the contract states, which nothing verifies.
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

/// Lists the NFTs that accounts own.
package struct NFTFinder: SessionClient {
    package let session: ChainSession

    package init(_ session: ChainSession) { self.session = session }

    /// The NFTs that the accounts have received, and that their contracts say they still hold.
    package func nfts(of accounts: [Account], fromBlock: UInt64?) throws -> (block: UInt64, nfts: [NFT]) {
        let block: UInt64 = try node.ask(.head).number
        let candidates: [LogCandidate] = try LogCandidateSearch(session).candidates(
            [.erc721, .erc1155], of: accounts, from: fromBlock, upTo: block)
        let queries: [Query<UInt256?>] = candidates.map { candidate in
            let owner: Address = candidate.account.address
            // ownerOf fails for an item that has been burnt.
            return candidate.kind == .erc721
                ? candidate.ask(ERC721.ownerOf, .uint(candidate.item), at: block).map {
                    $0.word?.word == owner.word ? 1 : 0
                }
                : candidate.ask(ERC1155.balanceOf, .address(owner), .uint(candidate.item), at: block).map(\.word)
        }
        let counts: [(LogCandidate, UInt256?)] = Array(
            zip(candidates, try session.ask(each: queries, doing: "Reading NFTs")))
        LogCandidateSearch(session).warn(
            ofSilent: counts.filter { $1 == nil }.map(\.0.contract), about: "who holds its items")
        let stated: [Address: Denomination] = try TokenCatalogue(store).statedDenominations(on: network.chainID)
        let held: [NFT] = counts.compactMap { candidate, count in
            guard let count, count > 0 else { return nil }
            return NFT(
                account: candidate.account, contract: candidate.contract,
                standard: candidate.kind == .erc721 ? "ERC-721" : "ERC-1155",
                symbol: stated[candidate.contract]?.symbol ?? "?", id: candidate.item, count: count)
        }
        return (block, held)
    }
}
