import Accounts
import Ethereum
import Payments
import Terminal

extension Option {
    fileprivate static let nft = Option(
        "--nft", "CONTRACT:ID", help: "Send an ERC-721 NFT, or --amount copies of an ERC-1155 one")
}

extension Command {
    static let send = Command(
        "send", summary: "Draft a payment in the coin, a token or an NFT",
        options: [.from, .owner, .to, .amount, .token, .nft] + .drafting,
        example: "--from savings --to landlord --amount 1.5 --out request.json"
    ) { invocation in
        try invocation.refuse(.nft, with: .token)
        let who: String = try invocation.required(.to)
        try invocation.draftTransaction { session, account in
            guard let nft = invocation.value(.nft) else {
                return try OrderBuilder(session).payment(
                    to: who, amount: invocation.value(.amount), token: invocation.value(.token),
                    claims: invocation.claims)
            }
            return try OrderBuilder(session).nftTransfer(
                nft, count: invocation.value(.amount, UInt256.init(parsing:)), from: account.address,
                to: NameResolver(session.store).address(of: who),
                claims: invocation.claims)
        }
    }
}
