import Codecs
import Failures

extension ChainID {
    /// The prefixes of ERC-3770, with which Safe's app copies an address.
    private static let byPrefix: [String: ChainID] = [
        "eth": 1, "oeth": 10, "bnb": 56, "etc": 61, "gno": 100, "matic": 137, "base": 8453, "arb1": 42161,
        "avax": 43114, "hoe": 560_048, "sep": 11_155_111,
    ]

    private static let byName: [String: ChainID] = {
        let builtIn: [(String, ChainID)] = Chain.builtIn.flatMap { [($0.name, $0.id), ($0.title.lowercased(), $0.id)] }
        let others: [String: ChainID] = [
            "ethereum mainnet": 1, "bnb chain": 56, "gnosis chain": 100, "xdai": 100, "polygon pos": 137,
        ]
        return Dictionary(keepingFirst: builtIn + Array(others) + Array(byPrefix))
    }()

    /// The chain that a file's cell names: by its id, in decimal or hex, or by a name or prefix of a built-in one.
    public init?(naming text: String) {
        let number: ChainID? = UInt256(decimalOrHex: String(text.trimmingPrefix("eip155:")))?.asChainID
        guard let id = number ?? Self.byName[text.lowercased()], id != 0 else { return nil }
        self = id
    }

    public init(parsing text: String) throws {
        guard let id = ChainID(naming: text) else {
            throw Failure(.usage, "\(text.quoted) is no chain that is known here", next: "Give the chain's id")
        }
        self = id
    }

    fileprivate init?(prefix: Substring) {
        guard
            let id = prefix.hasPrefix("eip155:") ? ChainID(naming: String(prefix)) : Self.byPrefix[prefix.lowercased()]
        else { return nil }
        self = id
    }
}

/// An address that may name its chain, as `eth:0x…` (ERC-3770) and `eip155:1:0x…` (CAIP-10) do.
public struct PrefixedAddress {
    public let address: Address
    /// The chain is nil if there is no prefix.
    public let chainID: ChainID?

    public static func looksLike(_ text: String) -> Bool { text.utf8.count > 42 && text.contains(":0x") }

    public init(parsing text: String) throws {
        let colon: String.Index? = text.lastIndex(of: ":")
        address = try Address(parsing: colon.map { String(text[$0...].dropFirst()) } ?? text)
        chainID = try colon.map { colon in
            guard let chainID = ChainID(prefix: text[..<colon]) else {
                throw Failure(
                    .wrongChain, "the prefix \(String(text[..<colon]).quoted) is of no chain that is known here",
                    next: "If the address is for the network in use, leave the prefix out")
            }
            return chainID
        }
    }
}

extension Address {
    /// Reads an address that may have its chain's prefix, and refuses that of another chain.
    public init(parsing text: String, on chainID: ChainID) throws {
        let prefixed = try PrefixedAddress(parsing: text.trimmed)
        self = prefixed.address
        guard let named = prefixed.chainID, named != chainID else { return }
        throw Failure(
            .wrongChain, "the address's prefix is that of \(Chain(id: named).label), not of chain id \(chainID)",
            next: "Name the address's network with \(option: "network")")
    }
}
