import Failures
import Platform

/// A master secret is what SLIP-39 shares protect. It is the BIP-32 seed itself, so no BIP-39 words stand for it.
package struct MasterSecret {
    package let bytes: Secret

    package init(_ bytes: Secret) throws {
        guard (16...64).contains(bytes.count), bytes.count.isMultiple(of: 2) else {
            throw Failure(
                .badKey, "a master secret has an even number of bytes from 16 to 64, not \(bytes.count)",
                next: "Check that these are a wallet's shares")
        }
        self.bytes = bytes
    }

    package init(typedShares text: Secret, passphrase: Secret?) throws {
        var shares = ShareSet()
        try shares.add(typed: text)
        self = try shares.masterSecret(passphrase: passphrase)
    }

    /// The texts of `count` new shares in one group, with no passphrase. Any `threshold` of them give the secret back.
    package func split(threshold: Int, count: Int) throws -> [Secret] {
        guard (1...16).contains(count), (min(2, count)...count).contains(threshold) else {
            throw Failure(
                .usage, "SLIP-39 cannot make \(threshold) of \(count) shares",
                next: "Ask for at most 16 shares, of which at least 2 are needed, or for 1/1")
        }
        let encryption: ShareEncryption = try .fresh()
        let encrypted: Secret = try encryption.encrypt(bytes, passphrase: nil)
        return try Shamir.split(encrypted, threshold: threshold, count: count).enumerated().map { index, value in
            try Share(
                encryption: encryption, groupIndex: 0, groupThreshold: 1, groupCount: 1, memberIndex: index,
                memberThreshold: threshold, value: value
            ).text()
        }
    }
}
