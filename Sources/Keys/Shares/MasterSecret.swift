import Failures
import Platform

/// What SLIP-39 shares protect. It is the BIP-32 seed itself, so no BIP-39 words stand for it.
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
}
