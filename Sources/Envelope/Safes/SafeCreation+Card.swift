import Codecs
import Ethereum
import Failures

// A card carries a creation as the factory's arguments.
extension SafeCreation {
    var cardJSON: JSON {
        [
            "factory": factory, "singleton": singleton, "initializer": initializer.prefixedHex,
            "saltNonce": saltNonce, "chainSpecific": isChainSpecific,
        ]
    }

    init(cardJSON json: JSON) throws {
        try json.refuseKeys(otherThan: ["factory", "singleton", "initializer", "saltNonce", "chainSpecific"])
        self.init(
            factory: try json.required("factory"), singleton: try json.required("singleton"),
            initializer: try json.required("initializer") { try $0.data() }, saltNonce: try json.required("saltNonce"),
            isChainSpecific: try json.optional("chainSpecific") ?? false)
    }

    var cardCBOR: CBOR {
        .map([
            1: .bytes(factory.bytes), 2: .bytes(singleton.bytes), 3: .bytes(initializer), 4: .bytes(saltNonce.word),
            5: .bool(isChainSpecific),
        ])
    }

    init(cardCBOR cbor: CBOR) throws {
        try cbor.refuseKeys(above: 5)
        guard let saltNonce = UInt256(bigEndian: try cbor.required(4) { try $0.bytes(count: 32) }) else {
            throw Failure.malformed("the salt is not a number of 32 bytes")
        }
        self.init(
            factory: try cbor.required(1) { try Address(bytes: $0.bytes()) },
            singleton: try cbor.required(2) { try Address(bytes: $0.bytes()) },
            initializer: try cbor.required(3) { try $0.bytes() }, saltNonce: saltNonce,
            isChainSpecific: try cbor.required(5) { try $0.bool() })
    }
}
