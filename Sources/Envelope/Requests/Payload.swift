import Codecs
import Ethereum
import Failures

/// The content that gets signed.
package indirect enum Payload: Equatable, Sendable {
    case transaction(Transaction)

    /// The order gives each kind its number in CBOR, so new ones go last.
    package enum Kind: String, CaseIterable, Sendable, JSONReadable {
        case transaction

        /// The key that holds this kind's content in JSON.
        var key: String {
            switch self {
            case .transaction: "transaction"
            }
        }
    }

    package var kind: Kind {
        switch self {
        case .transaction: .transaction
        }
    }

    package var signingHash: Hash {
        switch self {
        case .transaction(let transaction): transaction.signingHash
        }
    }

    package var transaction: Transaction? { if case .transaction(let transaction) = self { transaction } else { nil } }

    /// Nil where the signature is tied to no chain.
    package var chainID: UInt64? {
        switch self {
        case .transaction(let transaction): transaction.chainID
        }
    }

    var json: JSON {
        switch self {
        case .transaction(let transaction): transaction.json
        }
    }

    init(_ kind: Kind, json: JSON) throws {
        switch kind {
        case .transaction: self = .transaction(try Transaction(json: json))
        }
    }

    /// The content as a QR code carries it.
    var bytes: Bytes {
        switch self {
        case .transaction(let transaction): transaction.unsignedBytes
        }
    }

    init(_ kind: Kind, bytes: Bytes) throws {
        switch kind {
        case .transaction: self = .transaction(try Transaction(unsignedBytes: bytes))
        }
    }
}
