import Ethereum

extension KnownProtocol {
    static let seaport = KnownProtocol(
        deployments: [
            Deployment("Seaport 1.6", "0x0000000000000068F116a894984e2DB1123eB395", on: seaportChains),
            Deployment("Seaport 1.5", "0x00000000000000ADc04C56Bf30aC9d3c0aAF14dC", on: seaportChains),
            Deployment("OpenSea's conduit", "0x1E0049783F008A0085193E00003D00cd54003c71", on: seaportChains),
        ],
        calls: [
            Row("fulfillBasicOrder(\(basicOrder))", "Pay", [purchase]),
            Row("fulfillBasicOrder_efficient_6GL6yc(\(basicOrder))", "Pay", [purchase]),
            Row("incrementCounter()", [cancelsOrders]),
        ],
        messages: [
            Row(components + consideration + offer, "Offer", seaportOrder("")),
            Row(
                "BulkOrder(OrderComponents tree)" + consideration + offer + components, "Offer",
                [.each(["tree"], seaportOrder("tree.") + [.concludes])]),
        ])

    private static let seaportChains: [ChainID] = [1, 10, 56, 137, 8453, 42161, 43114, 11_155_111]
    private static let item: String =
        "uint8 itemType,address token,uint256 identifierOrCriteria,uint256 startAmount,uint256 endAmount"
    private static let offer: String = "OfferItem(\(item))"
    private static let consideration: String = "ConsiderationItem(\(item),address recipient)"
    private static let components: String =
        "OrderComponents(address offerer,address zone,OfferItem[] offer,ConsiderationItem[] consideration,"
        + "uint8 orderType,uint256 startTime,uint256 endTime,bytes32 zoneHash,uint256 salt,bytes32 conduitKey,"
        + "uint256 counter)"

    /// An amount moves from its start to its end over time, so the worse of the two counts.
    private static func seaportOrder(_ prefix: String) -> [Role] {
        let given: Role = byItemType("offer") { .pays(.larger("offer.startAmount", "offer.endAmount"), of: $0) }
        let returned: Role = byItemType("consideration") {
            .receives(
                .smaller("consideration.startAmount", "consideration.endAmount"), of: $0, to: "consideration.recipient",
                exactly: true)
        }
        return [.each([prefix + "offer"], [given]), .each([prefix + "consideration"], [returned])]
    }

    /// The types are the coin, ERC-20, ERC-721, ERC-1155, and the last two again with a choice of NFTs.
    private static func byItemType(_ item: String, _ role: (Asset) -> Role) -> Role {
        let (type, token) = (Term.path("\(item).itemType"), Term.path("\(item).token"))
        let nft = Role.when(
            .within(type, 2...3), [role(.nft(token, number: .path("\(item).identifierOrCriteria")))],
            else: [role(.nft(token, number: nil))])
        return .when(
            .equals(type, 0), [role(.coin)], else: [.when(.equals(type, 1), [role(.token(token))], else: [nft])])
    }

    private static let basicOrder: String = """
        (address considerationToken, uint256 considerationIdentifier, uint256 considerationAmount, address offerer, \
        address zone, address offerToken, uint256 offerIdentifier, uint256 offerAmount, uint8 basicOrderType, \
        uint256 startTime, uint256 endTime, bytes32 zoneHash, uint256 salt, bytes32 offererConduitKey, \
        bytes32 fulfillerConduitKey, uint256 originalRecipients, (uint256 amount, address recipient)[] fees, \
        bytes signature) order
        """

    /// The first eight types of basic order buy with the coin, and the next eight with a token.
    private static let purchase: Role = {
        let bought = Role.receives(
            "order.offerAmount", of: .nft("order.offerToken", number: "order.offerIdentifier"), exactly: true)
        let withToken: [Role] = [
            .pays("order.considerationAmount", of: "order.considerationToken"),
            .each(["order.fees"], [.pays("fees.amount", of: "order.considerationToken")]), bought,
        ]
        return .when(
            .within("order.basicOrderType", 0...7), [.pays("@.value", of: .coin, atMost: true), bought],
            else: [.when(.within("order.basicOrderType", 8...15), withToken, else: [.unread("it accepts a bid")])])
    }()

    /// Side 1 sells. The seller's fees come out of the price.
    static let blur = KnownProtocol(
        deployments: [Deployment("Blur", "0x000000000000Ad05Ccc4F10045630fb830B95127", on: [1], isSpender: false)],
        messages: [
            Row(
                "Order(address trader,uint8 side,address matchingPolicy,address collection,uint256 tokenId,"
                    + "uint256 amount,address paymentToken,uint256 price,uint256 listingTime,uint256 expirationTime,"
                    + "Fee[] fees,uint256 salt,bytes extraParams,uint256 nonce)Fee(uint16 rate,address recipient)",
                "Offer",
                [
                    .when(
                        .equals("side", 1),
                        [
                            .pays(.larger("amount", 1), of: .nft("collection", number: "tokenId")),
                            .receives("price", of: .currency("paymentToken"), to: .contract, exactly: true),
                            .each(
                                ["fees"], [.shares("fees.rate", of: .currency("paymentToken"), to: "fees.recipient")]),
                            .moves(.all, of: .currency("paymentToken"), to: "trader"),
                        ], else: [.unread("its matching policy decides what the bid buys")])
                ])
        ])
}
