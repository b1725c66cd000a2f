import Codecs
import Envelope
import Ethereum

/// A request that calls `execTransaction`, with what its signatures tell.
struct ExecTransactionCall {
    /// Recovering a signer is slow, and the request chooses how many there are.
    private static let maxRecovered: Int = 32

    /// The transaction has the nonce that the request claims, or 0 if it claims none.
    let transaction: SafeTransaction
    let claimedNonce: UInt64?
    /// These addresses signed, if the claimed nonce is the true one. Each comes with its place among the signatures.
    let signers: [(place: Int, address: Address)]
    /// This is the place of the first signature that only says "the sender approves".
    private let approvalPlace: Int?

    init?(_ request: Request) {
        let function: ABIFunction = SafeTransaction.execFunction
        guard let call = request.payload.transaction?.call, let safe = call.to, let chainID = request.payload.chainID,
            let decoding = function.decode(calldata: call.data)
        else { return nil }
        let fields = DecodedValue(decoding.values, as: function.parameters)
        claimedNonce = request.claims.safeNonce
        guard let transaction = SafeTransaction(fields: fields, safe: safe, chainID: chainID, nonce: claimedNonce ?? 0),
            let joined = fields["signatures"].bytes
        else { return nil }
        self.transaction = transaction

        let size: Int = SafeSignature.size
        let signatures: [Bytes] = (0..<joined.count / size).map { Bytes(joined[$0 * size..<($0 + 1) * size]) }
        approvalPlace = signatures.firstIndex { Self.isApproval($0, by: request.from) }
        let hash: Hash = transaction.hash
        signers = signatures.prefix(claimedNonce == nil ? 0 : Self.maxRecovered).enumerated().compactMap {
            place, bytes in SafeSignature(bytes, over: hash).map { (place, $0.owner) }
        }
    }

    /// Any bytes recover to some address at any nonce, so only a signer whom `isKnown` accepts proves the nonce.
    /// A Safe reads only the first few signatures, so one that stands far behind the approval may be mere padding.
    func use(references: [String], isKnown: (Address) -> Bool) -> SafeUse {
        let evidence: SafeUse.NonceEvidence =
            switch signers.first(where: { isKnown($0.address) })?.place {
            case let place? where place < approvalPlace ?? .max: .signature
            case 1: .laterSignature
            default: .claim
            }
        return SafeUse(
            role: approvalPlace == nil ? .relay : .approval, safe: transaction.safe, nonce: claimedNonce,
            evidence: evidence, intent: transaction.intent, isRejection: transaction.isRejection,
            references: references)
    }

    /// With a `v` of 1, a Safe reads the owner from the last 20 bytes of `r`, and passes over all the rest.
    private static func isApproval(_ signature: Bytes, by sender: Address?) -> Bool {
        guard signature.last == 1 else { return false }
        return sender.map { signature[12..<32].elementsEqual($0.bytes) } ?? true
    }
}
