import Accounts
import Codecs
import Envelope
import Ethereum
import Failures
import Node

/// Turns what a person has typed into an order.
package struct OrderBuilder: SessionClient {
    package let session: ChainSession

    package init(_ session: ChainSession) { self.session = session }

    /// `who` is an address, a contact, a wallet, an ENS name or an ERC-681 link. `amount` is in whole units, or `max`.
    package func payment(to who: String, amount: String?, token: String?, claims: Claims) throws -> Order {
        let link: PaymentLink? = PaymentLink.looksLike(who) ? try PaymentLink(parsing: who) : nil
        if let linkChain = link?.chainID, linkChain != network.chainID {
            throw Failure(
                .wrongChain, "the link asks for a payment on \(Chain(id: link?.chainID).label), not on \(network.name)",
                next: "Name that chain's network with \(option: "network")")
        }
        var claims: Claims = claims
        let recipient: Address = try link?.recipient ?? recipient(who, notingIn: &claims)
        let currency: AssetInfo =
            try (token ?? link?.asset.contract?.description).map(TokenLookup(session).currency)
            ?? AssetInfo(coinOf: network)
        let typed: UInt256? = try amount.flatMap { text in
            text.lowercased() == "max" ? nil : try withContext("--amount") { try currency.denomination.parse(text) }
        }
        if let link, link.asset != .coin || link.amount != nil {
            let linksToken: Address? = link.asset.contract.flatMap { Token.isCoin($0, on: network.chainID) ? nil : $0 }
            let isSameAmount: Bool = amount == nil || link.amount == nil || link.amount == typed
            guard linksToken == currency.id.contract, isSameAmount else {
                throw Failure(
                    .usage, "--amount or --token differs from what the link asks for",
                    next: "Leave it out, or give the recipient, \(link.recipient), in place of the link")
            }
        }
        guard amount != nil || link?.amount != nil else {
            throw Failure(.usage, "--amount is missing", next: "Add \(option: "amount X"), or \(option: "amount max")")
        }
        return Order(paying: typed ?? link?.amount, of: currency, to: recipient, claims: claims)
    }

    /// The address that `--to` names. An ENS name goes into the claims.
    package func recipient(_ who: String, notingIn claims: inout Claims) throws -> Address {
        let recipient: Recipient = try withContext("--to") { try RecipientResolver(session).recipient(who) }
        try RecipientResolver(session).warnings(about: [recipient.address]).forEach(observer.warn)
        claims.payout.ensName = recipient.ensName?.description
        return recipient.address
    }

    /// `nft` is `CONTRACT:ID`. The contract tells whether it is ERC-721 or ERC-1155 by which question it answers.
    package func nftTransfer(_ nft: String, count: UInt256?, from owner: Address, to recipient: Address, claims: Claims)
        throws -> Order
    {
        let (place, number) = nft[...].cut(at: ":")
        guard let number else { throw Failure(.usage, "--nft has no id", next: "Write it as CONTRACT:ID") }
        let contract: Address = try NameResolver(session).address(of: String(place))
        let id: ABIValue = try ABIValue(parsing: String(number), as: .uint256)
        let (single, multiple) = try node.ask(
            together: .call(Call(to: contract, data: ERC721.ownerOf.calldata([id]))),
            .call(Call(to: contract, data: ERC1155.balanceOf.calldata([.address(owner), id]))))
        let parties: [ABIValue] = [.address(owner), .address(recipient), id]
        let erc721Count: UInt256? = single.word.map { $0.word == owner.word ? 1 : 0 }
        guard let held = erc721Count ?? multiple.word else {
            throw Failure(
                .notFound, "\(contract) has no NFT \(number) on \(network.name)",
                next: "Check the contract, the id and the network")
        }
        guard (count ?? 1) <= held else {
            throw Failure(
                .insufficientFunds, "\(owner) holds \(held) of that NFT, not \(count ?? 1)",
                next: "Check the wallet and the id")
        }
        guard single.word == nil || count != 0 else {
            throw Failure(.badAmount, "an ERC-721 NFT is sent whole", next: "Leave \(option: "amount") out")
        }
        let data: Bytes =
            single.word != nil
            ? ERC721.safeTransferFrom.calldata(parties)
            : ERC1155.safeTransferFrom.calldata(parties + [.uint(count ?? 1), .bytes([])])
        return Order(Call(to: contract, data: data), claims: claims)
    }
}
