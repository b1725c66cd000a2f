import Codecs
import Ethereum
import Review

extension SafeUse {
    var cbor: CBOR {
        .array([
            .text(role.rawValue), .bytes(safe.bytes), CBOR(nonce, CBOR.unsigned), .text(evidence.rawValue),
            .bytes(intent.bytes), .bool(isRejection), .array(references.map(CBOR.text)),
        ])
    }

    init(cbor: CBOR) throws {
        let items: [CBOR] = try cbor.items(exactly: 7)
        self.init(
            role: try items[0].name(), safe: try Address(bytes: items[1].bytes()),
            nonce: try items[2].unlessNull { try $0.unsigned() }, evidence: try items[3].name(),
            intent: try Hash(bytes: items[4].bytes()), isRejection: try items[5].bool(),
            references: try items[6].items().map { try $0.text() })
    }
}
