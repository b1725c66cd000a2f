import Codecs
import Envelope
import Ethereum
import TestSupport
import Testing

/// Requests as the watcher drafts them, with random recipients and amounts.
struct Samples {
    static let sender = Address(constant: "0xf39Fd6e51aad88F6F4ce6aB8827279cffFb92266")
    static let token = Address(constant: "0xA0b86991c6218b36c1d19D4a2e9Eb0cE3606eB48")

    var random = SeededGenerator(seed: 4527)

    mutating func payout(nonce: UInt64 = 0, kind: Transaction.Kind = .feeMarket, chainID: ChainID? = 1) throws
        -> Request
    {
        let amount = UInt256(UInt64(random.int(in: 1...10_000_000_000)))
        let data = ERC20.transfer.selector + Bytes(repeating: 0, count: 12) + random.bytes(count: 20) + amount.word
        let fees = Transaction.Fees(cap: 30_000_000_000, tip: kind.hasTip ? 1_000_000_000 : 30_000_000_000)
        let transaction = Transaction(
            kind: kind, chainID: chainID, nonce: nonce, call: Call(to: Self.token, data: data), gas: 65_000, fees: fees)
        return Request(
            from: Self.sender,
            keyHint: KeyHint(
                path: try DerivationPath(parsing: "m/44'/60'/0'/0/0"), fingerprint: Fingerprint(0x16a9_3ed0)),
            payload: .transaction(transaction),
            claims: Claims(reference: random.bytes(count: 8).hex, token: Denomination(symbol: "USDC", decimals: 6)))
    }

    mutating func payouts(_ count: UInt64) throws -> [Request] { try (0..<count).map { try payout(nonce: $0) } }

    /// The envelope never checks who signed, so any 64 bytes do.
    mutating func response(to request: Request, parity: UInt8 = 0) throws -> Response {
        Response(to: request, signature: try Signature(bytes: random.bytes(count: 64) + [27 + parity]))
    }
}

extension Envelope {
    /// Each fragment of each message once.
    func frames(largestFragment: Int = 200) throws -> [String] {
        try urs().flatMap { ur in
            let encoder = try FountainEncoder(ur, largestFragment: largestFragment)
            return try encoder.frames(count: encoder.stream.fragmentCount).map(\.text)
        }
    }
}

func collect(_ kind: Envelope.Kind, frames: [String]) throws -> [Envelope] {
    var collector = Collector(wanting: kind)
    for frame in frames { try collector.add(frame: frame) }
    return try collector.finish()
}

func collect(_ kind: Envelope.Kind, document: Bytes) throws -> [Envelope] {
    var collector = Collector(wanting: kind)
    try collector.add(document: document)
    return try collector.finish()
}

extension JSON {
    func bytes(_ key: String) throws -> Bytes { try required(key) { try $0.bareHex() } }
    func ints(_ key: String) throws -> [Int] { try (required(key) as [UInt32]).map(Int.init) }
    func int(_ key: String) throws -> Int { Int(try required(key) as UInt32) }

    /// A vector's message, checked against its text where it has one.
    func ur() throws -> UR {
        let ur = UR(type: try required("type"), message: try bytes("cbor_hex"))
        if let text: String = try optional("ur") { #expect(try Frame(parsing: text) == .whole(ur)) }
        return ur
    }
}
