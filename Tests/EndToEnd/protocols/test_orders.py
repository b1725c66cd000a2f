"""Signed orders and listings."""

from harness import ALICE
from harness.rows import (
    ALL_ES,
    DEADLINE,
    DOLLAR,
    MAX,
    ME,
    PERMIT2,
    STRANGER,
    UNKNOWN,
    WETH,
    WORD,
    ZERO,
    Sample,
    call,
    check,
    keep,
    message,
)
from harness.signing import ETHER, USDC

COW = "0x9008D19f58AAbD9eD0D60971565AA8510560ab41"
ONE_INCH = "0x111111125421cA6dc452d289314280a0f8842A65"
ZERO_EX = "0xDef1C0ded9bec7F1a1670819833240f027b25EfF"
REACTOR = "0x6000da47483062A0D734Ba3dc7576Ce6A0B645C4"
SEAPORT = "0x0000000000000068F116a894984e2DB1123eB395"
BLUR = "0x000000000000Ad05Ccc4F10045630fb830B95127"
IN, OUT = 9000 * DOLLAR, 3 * ETHER
SELLS = f"Sell 9000 USDC for at least 3 WETH to {ME}, through"
GAINS = "stranger-benefits"
NFT = "the NFT number 7 of the collection UNKNOWN"


def cow(receiver=ALICE, sold=IN, least=OUT, fee=0, contract=COW, bought=WETH):
    kind = (
        "Order(address sellToken,address buyToken,address receiver,uint256 sellAmount,"
        "uint256 buyAmount,uint32 validTo,bytes32 appData,uint256 feeAmount,string kind,"
        "bool partiallyFillable,string sellTokenBalance,string buyTokenBalance)"
    )
    terms = (USDC, bought, receiver, sold, least, DEADLINE, WORD, fee)
    return message(contract, kind, *terms, "sell", False, "erc20", "erc20")


def one_inch(receiver=ZERO, least=OUT, traits=0, bought=WETH):
    kind = (
        "Order(uint256 salt,address maker,address receiver,address makerAsset,address takerAsset,"
        "uint256 makingAmount,uint256 takingAmount,uint256 makerTraits)"
    )
    return message(ONE_INCH, kind, 1, ALICE, receiver, USDC, bought, IN, least, traits)


ZERO_EX_TERMS = "address makerToken,address takerToken,uint128 makerAmount,uint128 takerAmount"
ZERO_EX_END = "bytes32 pool,uint64 expiry,uint256 salt"
EXCHANGES = [
    Sample(cow(), f"{SELLS} CoW Protocol. At worst, the rate is about 3000 USDC for 1 WETH."),
    Sample(cow(ZERO), SELLS),
    Sample(cow(sold=DOLLAR, fee=IN - DOLLAR), SELLS),
    Sample(cow(STRANGER), "to STRANGER", GAINS),
    Sample(cow(least=1), "at least 0.000000000000000001 WETH", "no-minimum"),
    Sample(cow(sold=MAX), "Sell all the USDC", "no-minimum unlimited-approval"),
    Sample(cow(contract=UNKNOWN), f"{SELLS} UNKNOWN.", "unknown-typed-data"),
    Sample(call(COW, "setPreSignature(bytes,bool)", WORD, True), "only a hash", "unknown-call"),
    Sample(call(COW, "setPreSignature(bytes,bool)", WORD, False), "Cancel orders at CoW Protocol."),
    Sample(call(COW, "invalidateOrder(bytes)", WORD), "Cancel orders"),
    Sample(message(COW, "OrderCancellations(bytes[] orderUids)", [WORD]), "Cancel orders"),
    Sample(one_inch(), f"{SELLS} 1inch's router."),
    Sample(one_inch(STRANGER), "to STRANGER", GAINS),
    Sample(one_inch(traits=1 << 249), SELLS, "unknown-typed-data"),
    Sample(call(ONE_INCH, "cancelOrder(uint256,bytes32)", 0, WORD), "Cancel orders"),
    Sample(
        message(
            ZERO_EX,
            f"LimitOrder({ZERO_EX_TERMS},uint128 takerTokenFeeAmount,address maker,address taker,"
            f"address sender,address feeRecipient,{ZERO_EX_END})",
            *(USDC, WETH, IN, OUT, 0, ALICE, STRANGER, ZERO, ZERO, WORD, DEADLINE, 1),
        ),
        SELLS,
    ),
    Sample(
        message(
            ZERO_EX,
            f"RfqOrder({ZERO_EX_TERMS},address maker,address taker,address txOrigin,{ZERO_EX_END})",
            *(USDC, WETH, IN, 1, ALICE, STRANGER, STRANGER, WORD, DEADLINE, 1),
        ),
        "Sell 9000 USDC",
        "no-minimum",
    ),
]

DECAY = "uint256 decayStartTime,uint256 decayEndTime"
INPUT = "address inputToken,uint256 inputStartAmount,uint256 inputEndAmount"
DUTCH_OUTPUT = "DutchOutput(address token,uint256 startAmount,uint256 endAmount,address recipient)"
DUTCH = f"DutchOrder(OrderInfo info,{DECAY},{INPUT},DutchOutput[] outputs){DUTCH_OUTPUT}"
OUTPUT = (WETH, 2 * OUT, OUT, ALICE)
CURVE = "address token,uint256 startAmount,NonlinearDutchDecay curve"


def uniswap_x(types, *fields, spender=REACTOR):
    kind = (
        "PermitWitnessTransferFrom(TokenPermissions permitted,address spender,uint256 nonce,"
        f"uint256 deadline,{types[: types.index('(')]} witness){types}"
        "OrderInfo(address reactor,address swapper,uint256 nonce,uint256 deadline,"
        "address additionalValidationContract,bytes additionalValidationData)"
        "TokenPermissions(address token,uint256 amount)"
    )
    info = (spender, ALICE, 1, DEADLINE, ZERO, b"")
    return message(PERMIT2, kind, (USDC, IN), spender, 1, DEADLINE, (info, *fields))


def dutch(*outputs, spender=REACTOR):
    return uniswap_x(DUTCH, 1, 2, USDC, IN, IN, outputs, spender=spender)


UNISWAP_X = [
    Sample(dutch(OUTPUT), f"{SELLS} UniswapX."),
    Sample(dutch(OUTPUT, (WETH, 10**16, 10**16, STRANGER)), "Fees: 0.01 WETH to STRANGER."),
    Sample(dutch(OUTPUT, (WETH, OUT, OUT, STRANGER)), "3 WETH to STRANGER", GAINS),
    Sample(dutch((WETH, OUT, 0, ALICE)), "at least 0 WETH", "no-minimum"),
    Sample(dutch(), "for nothing", "no-minimum"),
    Sample(dutch(OUTPUT, spender=STRANGER), "Let STRANGER take", "new-spender unknown-typed-data"),
    Sample(uniswap_x("NewOrder(OrderInfo info)"), "Let UniswapX take", "unknown-typed-data"),
    *(
        Sample(uniswap_x(types, *fields), SELLS)
        for types, fields in (
            (
                f"ExclusiveDutchOrder(OrderInfo info,{DECAY},address exclusiveFiller,"
                f"uint256 exclusivityOverrideBps,{INPUT},DutchOutput[] outputs){DUTCH_OUTPUT}",
                (1, 2, STRANGER, 0, USDC, IN, IN, [OUTPUT]),
            ),
            (
                "V2DutchOrder(OrderInfo info,address cosigner,address baseInputToken,"
                "uint256 baseInputStartAmount,uint256 baseInputEndAmount,"
                f"DutchOutput[] baseOutputs){DUTCH_OUTPUT}",
                (STRANGER, USDC, IN, IN, [OUTPUT]),
            ),
            (
                "V3DutchOrder(OrderInfo info,address cosigner,uint256 startingBaseFee,"
                "V3DutchInput baseInput,V3DutchOutput[] baseOutputs)"
                f"V3DutchInput({CURVE},uint256 maxAmount,uint256 adjustmentPerGweiBaseFee)"
                f"V3DutchOutput({CURVE},address recipient,uint256 minAmount,"
                "uint256 adjustmentPerGweiBaseFee)"
                "NonlinearDutchDecay(uint256 relativeBlocks,int256[] relativeAmounts)",
                (
                    STRANGER,
                    1,
                    (USDC, IN, (0, []), IN, 0),
                    [(WETH, 2 * OUT, (4, [5]), ALICE, OUT, 0)],
                ),
            ),
            (
                "LimitOrder(OrderInfo info,address inputToken,uint256 inputAmount,"
                "OutputToken[] outputs)OutputToken(address token,uint256 amount,address recipient)",
                (USDC, IN, [(WETH, OUT, ALICE)]),
            ),
            (
                "PriorityOrder(OrderInfo info,address cosigner,uint256 auctionStartBlock,"
                "uint256 baselinePriorityFeeWei,PriorityInput input,PriorityOutput[] outputs)"
                "PriorityInput(address token,uint256 amount,uint256 mpsPerPriorityFeeWei)"
                "PriorityOutput(address token,uint256 amount,uint256 mpsPerPriorityFeeWei,"
                "address recipient)",
                (STRANGER, 1, 0, (USDC, IN, 0), [(WETH, OUT, 1, ALICE)]),
            ),
        )
    ),
]

ITEM = "uint8 itemType,address token,uint256 identifierOrCriteria,uint256 startAmount,"
ITEM += "uint256 endAmount"
COMPONENTS = (
    "OrderComponents(address offerer,address zone,OfferItem[] offer,"
    "ConsiderationItem[] consideration,uint8 orderType,uint256 startTime,uint256 endTime,"
    "bytes32 zoneHash,uint256 salt,bytes32 conduitKey,uint256 counter)"
    f"OfferItem({ITEM})ConsiderationItem({ITEM},address recipient)"
)
SEVEN = (2, UNKNOWN, 7, 1, 1)
THREE_WETH = (1, WETH, 0, OUT, OUT)
LISTED = f"Offer {NFT} for at least 3 ETH to {ME}, through Seaport 1.6."
BASIC = (
    "(address,uint256,uint256,address,address,address,uint256,uint256,uint8,uint256,uint256,"
    "bytes32,uint256,bytes32,bytes32,uint256,(uint256,address)[],bytes)"
)


def coin(amount, to, end=None):
    return (0, ZERO, 0, amount, amount if end is None else end, to)


def components(offer, consideration):
    return (ALICE, ZERO, offer, consideration, 0, 1, DEADLINE, WORD, 1, WORD, 0)


def seaport(offer, *consideration):
    return message(SEAPORT, COMPONENTS, *components(offer, consideration))


def bulk(last):
    tree = [
        [components([SEVEN], [coin(OUT, ALICE)]), components([], [])],
        [components([], []), last],
    ]
    return message(SEAPORT, f"BulkOrder(OrderComponents[2][2] tree){COMPONENTS}", tree)


def basic(name, kind, token, value=0):
    terms = (token, 0, 2 * ETHER, STRANGER, ZERO, UNKNOWN, 7, 1, kind, 1, DEADLINE)
    order = (*terms, WORD, 1, WORD, WORD, 1, [(ETHER, STRANGER)], WORD)
    return call(SEAPORT, f"{name}({BASIC})", order, value=value)


def blur(price, rate, side=1):
    kind = (
        "Order(address trader,uint8 side,address matchingPolicy,address collection,uint256 tokenId,"
        "uint256 amount,address paymentToken,uint256 price,uint256 listingTime,"
        "uint256 expirationTime,Fee[] fees,uint256 salt,bytes extraParams,uint256 nonce)"
        "Fee(uint16 rate,address recipient)"
    )
    terms = (ALICE, side, STRANGER, UNKNOWN, 7, 1, ZERO, price, 1, DEADLINE)
    return message(BLUR, kind, *terms, [(rate, STRANGER)], 1, b"", 0)


MARKETPLACES = [
    Sample(seaport([SEVEN], coin(OUT, ALICE)), LISTED),
    Sample(
        seaport([SEVEN], coin(9 * ETHER, ALICE), coin(ETHER, STRANGER)), "Fees: 1 ETH to STRANGER."
    ),
    Sample(seaport([SEVEN], coin(9 * ETHER, ALICE), coin(ETHER + 9, STRANGER)), "", GAINS),
    Sample(seaport([SEVEN], coin(OUT, ALICE, end=1)), "0.000000000000000001 ETH", "no-minimum"),
    Sample(seaport([SEVEN]), f"Offer {NFT} for nothing", "no-minimum"),
    Sample(
        seaport([THREE_WETH], (4, UNKNOWN, 0, 1, 1, ALICE), (1, WETH, 0, 10**16, 10**16, STRANGER)),
        f"Offer 3 WETH for an NFT of the collection UNKNOWN to {ME}",
    ),
    Sample(
        seaport([THREE_WETH], (*SEVEN, STRANGER)),
        "to STRANGER, through Seaport 1.6. Nothing comes back to you.",
        GAINS,
    ),
    Sample(seaport([THREE_WETH], coin(10**16, ALICE)), "for at least 0.01 ETH", "no-minimum"),
    Sample(bulk(components([], [])), LISTED),
    Sample(bulk(components([THREE_WETH], [])), "Offer 3 WETH for nothing", "no-minimum"),
    Sample(basic("fulfillBasicOrder", 0, ZERO, OUT), f"Pay up to 3 ETH for {NFT} to {ME}"),
    Sample(basic("fulfillBasicOrder_efficient_6GL6yc", 8, WETH), f"Pay 3 WETH for {NFT}"),
    Sample(basic("fulfillBasicOrder", 16, WETH), "cannot be read", "unknown-call"),
    Sample(call(SEAPORT, "incrementCounter()"), "Cancel orders at Seaport 1.6."),
    Sample(blur(OUT, 100), f"Offer {NFT} for at least 2.97 ETH to {ME}, through Blur. 1% of"),
    Sample(blur(OUT, 9999), "99.99% of the ETH goes to STRANGER.", GAINS),
    Sample(blur(0, 0), "for nothing", "no-minimum"),
    Sample(blur(OUT, 0, side=0), "cannot be read", "unknown-typed-data"),
]


def test_each_protocol_has_its_own_name_for_the_coin(signer):
    def zero_ex(token):
        kind = (
            f"RfqOrder({ZERO_EX_TERMS},address maker,address taker,address txOrigin,{ZERO_EX_END})"
        )
        return message(ZERO_EX, kind, USDC, token, IN, OUT, ALICE, ZERO, ZERO, WORD, DEADLINE, 1)

    read = [cow(bought=ALL_ES), dutch((ZERO, OUT, OUT, ALICE))]
    unread = [cow(bought=ZERO), dutch((ALL_ES, OUT, OUT, ALICE))]
    for token in (ZERO, ALL_ES):
        listing = seaport([SEVEN], (1, token, 0, OUT, OUT, ALICE))
        unread += [zero_ex(token), one_inch(bought=token), listing]
    check(
        signer,
        [Sample(order, "for at least 3 ETH") for order in read]
        + [Sample(order, "for nothing", "unknown-typed-data no-minimum") for order in unread],
    )


def test_change_is_no_return_for_another_good(signer):
    dollar = (1, USDC, 0, DOLLAR, DOLLAR)
    order = seaport([THREE_WETH, dollar], (*dollar, ALICE))
    check(signer, [Sample(order, "Offer 3 WETH and 1 USDC for at least 1 USDC", "no-minimum")])


def test_orders_say_what_is_given_and_what_must_come_back(signer):
    samples = EXCHANGES + UNISWAP_X + MARKETPLACES
    keep("orders", samples)
    check(signer, samples)
