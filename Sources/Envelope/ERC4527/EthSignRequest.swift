import Codecs
import Ethereum
import Failures

/// ERC-4527's `eth-sign-request`, field by field as wallets send it. Unknown keys are skipped, as the registry asks.
package struct EthSignRequest: Equatable, Sendable {
    static let type: String = "eth-sign-request"
    static let batchType: String = "eth-batch-sign-request"
    static let tag: UInt64 = 401

    package enum DataType: UInt64, Sendable {
        case legacyTransaction = 1
        case typedData = 2
        case personalMessage = 3
        case typedTransaction = 4
    }

    package let id: UUID?
    package let signData: Bytes
    package let dataType: DataType
    package let chainID: ChainID?
    package let path: WirePath
    package let address: Address?
    package let origin: String?
}

extension EthSignRequest {
    package init(cbor: CBOR) throws {
        let number: UInt64 = try cbor.required(3) { try $0.unsigned() }
        guard let dataType = DataType(rawValue: number) else {
            throw Failure(.unsupported, "ERC-4527 has no data type \(number)", next: "Check the wallet that sent it")
        }
        // Keystone's web SDK sends an empty address for none.
        let address: Bytes = try cbor.optional(6) { try $0.bytes() } ?? []
        self.init(
            id: try cbor.optional(1, UUID.init(cbor:)), signData: try cbor.required(2) { try $0.bytes() },
            dataType: dataType, chainID: try cbor.optional(4) { try ChainID($0.unsigned()) },
            path: try cbor.required(5, WirePath.init(cbor:)),
            address: address.isEmpty ? nil : try Address(bytes: address), origin: try cbor.optional(7) { try $0.text() }
        )
    }

    package var cbor: CBOR {
        .map(omittingNil: [
            1: id?.cbor,
            2: .bytes(signData),
            3: .unsigned(dataType.rawValue),
            4: chainID.map { .unsigned($0.value) },
            5: path.cbor,
            6: address.map { .bytes($0.bytes) },
            7: origin.map(CBOR.text),
        ])
    }
}

extension UUID {
    private static let tag: UInt64 = 37

    var cbor: CBOR { .tagged(Self.tag, .bytes(bytes)) }

    init(cbor: CBOR) throws { try self.init(bytes: cbor.untagged(Self.tag).bytes()) }
}
