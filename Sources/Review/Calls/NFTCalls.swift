import Codecs
import Ethereum
import Failures

extension KnownFunction {
    static let nfts: [KnownFunction] = [
        KnownFunction(ERC721.safeTransferFrom, Inspection.transferNFTs),
        KnownFunction(ERC721.safeTransferFromWithData, Inspection.transferNFTs),
        KnownFunction(ERC1155.safeTransferFrom, Inspection.transferNFTs),
        KnownFunction(ERC1155.safeBatchTransferFrom, Inspection.transferNFTs),
        KnownFunction(ERC721.setApprovalForAll, hides: .unlimitedApproval, Inspection.approveAllNFTs),
    ]
}

extension Inspection {
    fileprivate func transferNFTs(_ call: DecodedCall) {
        let arguments: DecodedValue = call.arguments.datum
        let ids: [UInt256] = (arguments["ids"].elements ?? [arguments["id"]]).compactMap(\.uint)
        let amounts: [UInt256] = arguments["amounts"].elements?.compactMap(\.uint) ?? [arguments["amount"].uint ?? 1]
        guard spend(steps: ids.count + amounts.count) else { return }
        let owner: Address = call.arguments.address("from")
        let recipient: Address = call.arguments.address("to")
        let total: UInt256 = amounts.reduce(0) { $0.plusOrMax($1) }
        let nfts: String =
            if ids.count != 1 {
                "\(total) NFTs"
            } else if total == 1 {
                "the NFT number \(ids[0])"
            } else {
                "\(total) of the NFT number \(ids[0])"
            }
        say("Send \(nfts) of the collection \(describe(call.target))\(source(owner)) to \(describe(recipient)).")
        show("Taken from", address: owner)
        show("To", address: recipient)
        show("Collection", address: call.target)
        show(ids.count == 1 ? "NFT number" : "NFT numbers", ids.map(\.description).joined(separator: ", "))
        show("How many", amounts.map(\.description).joined(separator: ", "))
        if let data = arguments["data"].bytes, !data.isEmpty { show("Data for recipient", describe(data)) }
        checkBurn(recipient: recipient, of: .token(call.target))
        checkDirection(of: .token(call.target), to: recipient)
        checkLikeness(of: call.target)
        count(Outflow(kind: .nft, asset: asset(call.target), amount: total, party: recipient))
    }

    fileprivate func approveAllNFTs(_ call: DecodedCall) {
        let spender: Address = call.arguments.address("operator")
        let isGranted: Bool = call.arguments.bool("approved")
        var nfts: String { "the collection \(describe(call.target))\(source(call.caller))" }
        show("Spender", address: spender)
        show("Allowance", isGranted ? "all NFTs, present and future" : "no NFTs")
        show("Collection", address: call.target)
        guard isGranted else { return say("Stop \(describe(spender)) from taking NFTs of \(nfts).") }
        say("Let \(describe(spender)) take all NFTs of \(nfts).")
        count(Outflow(kind: .allowance, asset: asset(call.target), amount: .max, party: spender))
        check(spender: spender, of: call.target)
        raise(
            .unlimitedApproval,
            "\(describe(spender)) could take all NFTs of \(nfts), now or later, without asking again.")
    }
}
