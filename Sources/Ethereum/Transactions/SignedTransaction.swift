import Codecs
import Failures

/// A transaction with a signature that nobody has checked yet.
public struct SignedTransaction: Hashable, Sendable {
    public let transaction: Transaction
    public let signature: Signature

    public init(_ transaction: Transaction, signature: Signature) {
        self.transaction = transaction
        self.signature = signature
    }

    public init(raw: Bytes) throws {
        let (transaction, trailer) = try Transaction.decode(raw)
        guard trailer.count == 3 else { throw Failure.malformed("this is not a signed transaction") }
        try self.init(transaction, v: trailer[0].number(), r: trailer[1].number(), s: trailer[2].number())
    }

    /// Reads a transaction as a node reports it. A typed transaction need not have `v`.
    public init(reported json: JSON) throws {
        let transaction = try Transaction(ignoringOtherKeysOf: json)
        let hasParity: Bool = transaction.kind != .legacy && json.omittingNulls["yParity"] != nil
        try self.init(
            transaction, v: json.required(hasParity ? "yParity" : "v") { try $0.quantity() },
            r: json.required("r") { try $0.quantity() }, s: json.required("s") { try $0.quantity() })
    }

    private init(_ fields: Transaction, v: UInt256, r: UInt256, s: UInt256) throws {
        var transaction: Transaction = fields
        var yParity: UInt256 = v
        if transaction.kind == .legacy {
            if let (chainID, parity) = v.minus(35)?.divided(by: 2) {
                transaction.chainID = try Transaction.chainID(chainID)
                yParity = UInt256(parity)
            } else if v == 27 || v == 28 {
                transaction.chainID = nil
                yParity = v == 28 ? 1 : 0
            } else {
                throw Failure.malformed("\(v) is not a legacy signature's v")
            }
        }
        self.init(transaction, signature: try Signature(yParity: yParity, r: r, s: s))
    }

    /// The bytes that go to a node.
    public var raw: Bytes { transaction.encoded(appending: [v, signature.r, signature.s]) }

    public var hash: Hash { Hash(keccak: raw) }

    /// The parity as the transaction carries it. EIP-155 folds the chain id in.
    public var v: UInt256 {
        let offset: UInt128 =
            transaction.kind != .legacy ? 0 : transaction.chainID.map { 35 + 2 * UInt128($0.value) } ?? 27
        return UInt256(high: 0, low: offset + UInt128(signature.yParity))
    }
}

/// A signed transaction whose sender has been recovered from the signature.
public struct VerifiedTransaction: Hashable, Sendable {
    public let signed: SignedTransaction
    public let sender: Address
    public let hash: Hash

    public init(_ signed: SignedTransaction) throws {
        guard let sender = signed.signature.signer(of: signed.transaction.signingHash) else {
            throw Failure(.wrongSignature, "the transaction's signature is not valid", next: "Sign the request again")
        }
        self.signed = signed
        self.sender = sender
        hash = signed.hash
    }

    public var transaction: Transaction { signed.transaction }
}
