import Codecs
import Ethereum
import Failures

extension Address {
    /// The prefixes of ERC-3770, with which Safe's app copies an address.
    private static let chainsByPrefix: [String: ChainID] = [
        "eth": 1, "oeth": 10, "bnb": 56, "etc": 61, "gno": 100, "matic": 137, "base": 8453, "arb1": 42161,
        "avax": 43114, "hoe": 560_048, "sep": 11_155_111,
    ]

    /// Reads an address that may have its chain's prefix, and refuses that of another chain.
    package init(parsing text: String, on chainID: ChainID) throws {
        let (prefix, rest) = text.trimmed[...].cut(at: ":")
        try self.init(parsing: String(rest ?? prefix))
        guard rest != nil, Self.chainsByPrefix[prefix.lowercased()] != chainID else { return }
        throw Failure(
            .wrongChain, "the prefix \(String(prefix).quoted) is not known as that of \(Chain(id: chainID).label)",
            next: "Name the address's network with \(option: "network"). If this is the one, leave the prefix out")
    }
}
