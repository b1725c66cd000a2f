import Codecs
import Ethereum
import Platform

/// SLIP-39 encrypts a master secret under a passphrase before sharing it, with four Feistel rounds of OpenSSL's PBKDF2.
struct ShareEncryption: Equatable {
    /// 15 random bits that all shares of a set have.
    let identifier: Int
    /// Whether the identifier is left out of the salt, so that another set can be made for the same wallet.
    let isExtendable: Bool
    let workExponent: Int

    static func fresh() throws -> ShareEncryption {
        let identifier = Int(UInt16(lastBytesOf: try Random.bytes(count: 2)) >> 1)
        return ShareEncryption(identifier: identifier, isExtendable: true, workExponent: 1)
    }

    func encrypt(_ secret: Secret, passphrase: Secret?) throws -> Secret {
        try run(rounds: [0, 1, 2, 3], on: secret, passphrase: passphrase ?? Secret(capacity: 0))
    }

    /// Every passphrase gives a valid secret, each of another wallet.
    func decrypt(_ secret: Secret, passphrase: Secret?) throws -> Secret {
        try run(rounds: [3, 2, 1, 0], on: secret, passphrase: passphrase ?? Secret(capacity: 0))
    }

    private func run(rounds: [UInt8], on input: Secret, passphrase: Secret) throws -> Secret {
        let salt: Bytes = isExtendable ? [] : Bytes("shamir".utf8) + UInt16(identifier).bigEndianBytes
        let half: Int = input.count / 2
        var left: Secret = try input.part(0..<half)
        var right: Secret = try input.part(half..<input.count)
        for round in rounds {
            let mask: Secret = try passphrase.prefixed([round])
                .pbkdf2(.sha256, salt: right.prefixed(salt), rounds: 2500 << workExponent, count: half)
            let masked = try Secret(capacity: half)
            try left.withBytes { left in try mask.withBytes { try masked.append(contentsOf: zip(left, $0).lazy.map(^)) }
            }
            (left, right) = (right, masked)
        }
        return try Secret(joining: right, left)
    }
}
