import Ethereum

/// A role says what some arguments of a call, or fields of a message, do. The signer's code knows these roles, and all
/// that it knows of a protocol is rows that hand them out.
///
/// In a text, `{path}` stands for the value at that path.
indirect enum Role: Sendable {
    // These roles make up an exchange, which is judged as a whole.

    /// The amount is given up. With `atMost`, less may be.
    case pays(Term, of: Asset, from: Party = .caller, atMost: Bool = false)
    /// At least the amount comes back. With `exactly`, no more does, so that it can be a fee.
    case receives(Term, of: Asset, to: Party = .caller, exactly: Bool = false)
    /// The party gets the deposit, stake or claim that is paid for.
    case beneficiary(Party)
    /// The amount comes out of a position that the contract keeps for us.
    case withdraws(Term, of: Asset, to: Party = .caller)
    /// A router passes funds on, and fails if they are under `least`. With `as`, it wraps or unwraps them.
    case moves(Term, of: Asset, from: Party = .contract, to: Party, least: Term = 0, as: Asset? = nil)
    /// The party gets a share, in basis points, of what a router holds.
    case shares(Term, of: Asset, from: Party = .contract, to: Party)
    /// The party pays what the swaps so far owe to Uniswap's pool manager, and no more than `atMost`.
    case settles(Asset, from: Party, atMost: Term = .all)
    /// A swap may leave a debt of any size to the pool manager, in each currency at this path.
    case mayOwe(String)
    /// The exchange is complete. The end of a row implies this.
    case concludes

    // These roles take effect one by one.

    case sends(Term, of: Asset, to: Term, from: Term = "@.from")
    case allows(Term, of: Term, to: Term)
    /// The party gets a power over our funds that is not an ERC-20 allowance. The limit is a number or a flag.
    case grants(String, to: Term, limit: Term)
    /// An owner, a role or the code of a contract changes.
    case controls(String)
    /// The account `by` makes an inner call. An operation of 1 makes it a delegatecall.
    case calls(Term, value: Term = 0, data: Term, by: Term = "@.to", operation: Term? = nil)
    /// An account pays for this much gas at this price, apart from any transaction's fee.
    case paysGas([Term], price: Term)
    case says(String)
    case raises(Finding.Code, String)
    /// Something that matters cannot be read, for this reason.
    case unread(String)
    /// More may leave, or be put at risk, than the other roles count.
    case uncountable

    // These roles lead to the values that others are about.

    /// The roles apply to each element of lists of one length. A list's last name then stands for its element.
    case each([String], [Role])
    case when(Condition, [Role], else: [Role] = [])
    /// The roles are a swap through these tokens or routes, on a router that a token's code can call back into.
    case unguarded(through: [Term], [Role])
    /// The bytes hold ABI-encoded values, in the first of these forms that fits.
    case decodes(Term, as: [String], [Role])
    /// Each byte of `codes` chooses the rows of which one reads the input at its place.
    case commands(codes: Term, inputs: Term, [UInt8: [Row]])
    /// Each element is a call of the contract to itself, within the same exchange.
    case multicall(Term)
}

/// A term names one value. As a string it is a `DataPath`, in which `@.from` is the caller and `@.to` the contract.
indirect enum Term: Sendable, ExpressibleByStringLiteral, ExpressibleByIntegerLiteral {
    case path(String)
    case constant(ABIValue)
    case larger(Term, Term)
    case smaller(Term, Term)
    case nonzero(Term, else: Term)

    /// As an amount that a router holds, this and any other number from 2^255 up mean all of it.
    static let all = Term.constant(.uint(.max))

    init(stringLiteral path: String) { self = .path(path) }
    init(integerLiteral number: UInt64) { self = .constant(.uint(UInt256(number))) }
}

/// As a string, an asset is the path of a token's address.
enum Asset: Sendable, ExpressibleByStringLiteral {
    /// The contract takes the addresses in `coin` for the coin. To it, any other placeholder is a token with no code,
    /// whose transfers may succeed and move nothing.
    case token(Term, coin: [Address] = [])
    case coin
    case wrappedCoin
    /// With no number, any NFT of the collection will do.
    case nft(Term, number: Term?)
    /// Only the chain could tell which token this is. The text completes "5 units of".
    case unnamed(String)

    /// This is ERC-7528's placeholder for the coin.
    static let allEs = Address(constant: "0xEeeeeEeeeEeEeeEeEeEeeEEEeeeeEeeeeeeeEEeE")

    /// A currency is a token, or the zero address for the coin.
    static func currency(_ path: String) -> Asset { .token(.path(path), coin: [.zero]) }

    init(stringLiteral path: String) { self = .token(.path(path)) }
}

/// As a string, a party is the path of an address.
enum Party: Sendable, ExpressibleByStringLiteral {
    case address(Term)
    case caller
    case contract
    /// Uniswap's pool manager keeps a balance for the router during its swaps.
    case pool
    /// Uniswap's routers write the address 1 for the caller, and 2 for themselves.
    case aliased(Term)
    /// This is the caller if the flag is set, and otherwise the contract.
    case callerIf(Term)
    /// A router pays in wrapped coin from the coin that it was sent, if that is enough, and otherwise the caller pays.
    case callerOrCoinSent

    init(stringLiteral path: String) { self = .address(.path(path)) }
}

enum Condition: Sendable {
    case equals(Term, Term)
    case within(Term, ClosedRange<UInt256>)
    case hasBits(Term, UInt64)
    case isEmpty(Term)
    /// The bytes are a token, and then a fee and a token for each pool. A router would ignore any rest.
    case isRoute(Term)
}

extension Role {
    /// Whether this role can lead to an allowance, so that arguments which cannot be read may hide one.
    var canGrant: Bool {
        switch self {
        case .allows, .grants, .calls: true
        case .each(_, let roles), .decodes(_, _, let roles): roles.contains(where: \.canGrant)
        case .when(_, let roles, let others): (roles + others).contains(where: \.canGrant)
        default: false
        }
    }
}
