import Codecs
import Failures

/// An ERC-681 link that asks for a payment in coin or in an ERC-20 token.
public struct PaymentLink: Equatable, Sendable {
    public let recipient: Address
    public let chainID: ChainID?
    public let asset: AssetID
    /// The amount is in the asset's smallest unit.
    public let amount: UInt256?

    public init(recipient: Address, chainID: ChainID?, asset: AssetID, amount: UInt256?) {
        self.recipient = recipient
        self.chainID = chainID
        self.asset = asset
        self.amount = amount
    }

    public static func looksLike(_ text: String) -> Bool { text.lowercased().hasPrefix("ethereum:") }
}

extension PaymentLink: TextValue {
    /// Only fee hints, which the payer knows better, and words for people are ignored. Any other key may change what is
    /// to be paid.
    private static let ignoredKeys: Set<String> = [
        "gas", "gaslimit", "gasprice", "maxfeepergas", "maxpriorityfeepergas",
        "label", "message", "memo", "note", "comment", "description",
    ]

    /// `ethereum:[pay-]ADDRESS[@CHAIN][/transfer][?KEY=VALUE&…]`
    public init(parsing text: String) throws {
        guard Self.looksLike(text) else { throw Self.bad("does not start with ethereum:") }
        let (head, query) = text.dropFirst("ethereum:".count).trimmingPrefix("//").trimmingPrefix("pay-").cut(at: "?")
        let (place, function) = head.cut(at: "/")
        let (target, chain) = place.cut(at: "@")
        guard Address.looksLike(String(target)) else { throw Self.bad("gives a name in place of an address") }
        chainID = chain.flatMap { ChainID(decimal: $0) }
        guard chain == nil || chainID != nil else { throw Self.bad("has a chain id that is not a number") }

        var parameters: [Substring: Substring] = try Self.parameters(in: query ?? "")
        let value: UInt256? = try parameters.removeValue(forKey: "value").map(Self.number)
        if let function, !function.isEmpty {
            guard function == "transfer" else {
                throw Self.bad("calls \(String(function).quoted), which is no payment")
            }
            guard let payee = parameters.removeValue(forKey: "address") else { throw Self.bad("names no recipient") }
            if let value, value != 0 { throw Self.bad("sends both coin and a token") }
            recipient = try Address(parsing: String(payee))
            asset = .token(try Address(parsing: String(target)))
            amount = try parameters.removeValue(forKey: "uint256").map(Self.number)
        } else {
            recipient = try Address(parsing: String(target))
            asset = .coin
            amount = value
        }
        if let unknown = parameters.keys.min() {
            throw Self.bad("has the unknown parameter \(String(unknown).quoted)")
        }
    }

    public var description: String {
        let chain: String = chainID.map { "@\($0)" } ?? ""
        guard case .token(let token) = asset else {
            return "ethereum:\(recipient)\(chain)" + (amount.map { "?value=\($0)" } ?? "")
        }
        return "ethereum:\(token)\(chain)/transfer?address=\(recipient)" + (amount.map { "&uint256=\($0)" } ?? "")
    }

    private static func parameters(in query: Substring) throws -> [Substring: Substring] {
        let pairs: [(key: Substring, value: Substring)] = query.split(separator: "&").map { $0.cut(at: "=") }
            .map { ($0.before, $0.after ?? "") }
        let meaningful = pairs.filter { !ignoredKeys.contains($0.key.lowercased()) && !$0.key.hasPrefix("utm_") }
        return try Dictionary(meaningful.map { ($0.key, $0.value) }) { _, _ in throw bad("repeats a parameter") }
    }

    /// ERC-681 writes `2.014e18`, which must come to a whole number.
    private static func number(_ text: Substring) throws -> UInt256 {
        let (digits, exponentText) = text.lowercased().replacing("%2b", with: "+")[...].cut(at: "e")
        let problem = "has the amount \(String(text).quoted), which is not a whole number of the smallest unit"
        guard let exponent = UInt8(decimal: exponentText?.trimmingPrefix("+") ?? "0") else { throw bad(problem) }
        return try recasting(as: { _ in bad(problem) }) {
            try Denomination(symbol: "", decimals: exponent).parse(String(digits))
        }
    }

    private static func bad(_ problem: String) -> Failure {
        Failure(
            .malformed, "the payment link \(problem)",
            next:
                "Ask the payee for a new link or their address. A link's first address may be a contract: do not pay it"
        )
    }
}
