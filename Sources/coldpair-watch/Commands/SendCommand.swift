import Accounts
import Codecs
import Envelope
import Ethereum
import Failures
import Payments
import Terminal

extension Option {
    fileprivate static let nft = Option(
        "--nft", "CONTRACT:ID", help: "Send an ERC-721 NFT, or --amount copies of an ERC-1155 one")
    fileprivate static let reference = Option(
        "--reference", "R", help: "What it pays, such as an invoice's number: that is never paid twice")
}

extension Command {
    static let send = Command(
        "send", summary: "Draft a payment in the coin, a token or an NFT",
        options: [.from, .owner, .to, .amount, .token, .nft, .reference] + .drafting,
        example: "--from savings --to landlord --amount 1.5 --out request.json"
    ) { invocation in
        try invocation.refuse(.nft, with: .token)
        let who: String = try invocation.required(.to)
        let reference: String? = invocation.value(.reference)?.asCell
        guard reference != "" else {
            throw Failure(.usage, "--reference is empty", next: "Fill it in, or leave it out")
        }
        try invocation.draftTransaction { session, account in
            var claims = Claims(memo: invocation.value(.memo), reference: reference)
            guard let nft = invocation.value(.nft) else {
                return try OrderBuilder(session).payment(
                    to: who, amount: invocation.value(.amount), token: invocation.value(.token),
                    claims: claims)
            }
            let recipient: Address = try OrderBuilder(session).recipient(who, notingIn: &claims)
            return try OrderBuilder(session).nftTransfer(
                nft, count: invocation.value(.amount, UInt256.init(parsing:)), from: account.address,
                to: recipient, claims: claims)
        }
    }
}
