import Codecs
import Ethereum

/// What a payroll says of one payment: whom it is for, and what was agreed. Like all claims, none of it is checked.
package struct PayoutClaims: Hashable, Sendable {
    /// The person whom the row names.
    package var name: String?
    /// The ENS name that gave the recipient's address.
    package var ensName: String?
    @Boxed package var conversion: Conversion?

    package init(name: String? = nil, ensName: String? = nil, conversion: Conversion? = nil) {
        self.name = name
        self.ensName = ensName
        self.conversion = conversion
    }
}

/// In JSON the members stand among the other claims.
extension PayoutClaims: JSONConvertible, JSONReadable {
    package var json: JSON { (["name": name, "ensName": ensName, "conversion": conversion] as JSON).omittingNulls }

    package init(json: JSON) throws {
        self.init(
            name: try json.optional("name"), ensName: try json.optional("ensName"),
            conversion: try json.optional("conversion"))
    }
}

extension PayoutClaims {
    /// This is nil if nothing is claimed.
    package var cbor: CBOR? {
        guard self != PayoutClaims() else { return nil }
        let converted: CBOR? = conversion.map {
            .map([1: .text($0.price.number), 2: .text($0.price.currency), 3: .text($0.rate.number)])
        }
        return .map(omittingNil: [1: name.map(CBOR.text), 2: ensName.map(CBOR.text), 3: converted])
    }

    package init(cbor: CBOR) throws {
        let conversion: Conversion? = try cbor.optional(3) { map in
            func text(_ key: UInt64) throws -> String { try map.required(key) { try $0.text() } }
            return try Conversion(amount: text(1), currency: text(2), rate: text(3))
        }
        self.init(
            name: try cbor.optional(1) { try $0.text() }, ensName: try cbor.optional(2) { try $0.text() },
            conversion: conversion)
    }
}
