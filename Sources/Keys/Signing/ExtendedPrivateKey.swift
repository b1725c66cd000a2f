import CSecp256k1
import Codecs
import Ethereum
import Failures
import Platform

/// A BIP-32 private key. Its bytes are its own and never change, so threads may derive from it at once.
package struct ExtendedPrivateKey: @unchecked Sendable {
    /// The node is the key, then the chain code.
    private let node: Secret

    /// Derives the master key from a seed.
    package init(seed: Secret) throws {
        node = try Secret(copying: "Bitcoin seed".utf8).hmac(.sha512, of: seed)
    }

    private init(node: Secret) { self.node = node }

    /// The key that `path` leads to from this one.
    package func descendant(_ path: DerivationPath) throws -> ExtendedPrivateKey {
        ExtendedPrivateKey(
            node: try Secret(count: node.count) { descendant in
                node.withBytes(descendant.copyMemory(from:))
                for index in path.steps { try Self.step(descendant, toChild: index) }
            })
    }

    package func privateKey() throws -> PrivateKey { try PrivateKey(node.part(0..<PrivateKey.size)) }

    package func extendedPublicKey() throws -> ExtendedPublicKey {
        try node.withBytes {
            ExtendedPublicKey(key: try Curve.publicKey(of: $0), chainCode: try Hash(bytes: Bytes($0[32...])))
        }
    }

    package func fingerprint() throws -> Fingerprint { try Fingerprint(of: extendedPublicKey().key) }

    /// BIP-32's CKDpriv, in place.
    private static func step(_ node: UnsafeMutableRawBufferPointer, toChild index: UInt32) throws {
        try withScratch(count: 64) { digest in
            try hash(UnsafeRawBufferPointer(node), forChild: index, into: digest)
            guard secp256k1_ec_seckey_tweak_add(try Curve.context, node.start, digest.start) == 1 else {
                throw Failure(.badKey, "BIP-32 has no key at child \(index)", next: "Use another index")
            }
            node[32...].copyBytes(from: digest[32...])
        }
    }

    private static func hash(
        _ node: UnsafeRawBufferPointer, forChild index: UInt32, into digest: UnsafeMutableRawBufferPointer
    ) throws {
        try withScratch(count: 37) { message in
            if index >= DerivationPath.hardened {
                message[0] = 0
                message[1..<33].copyBytes(from: node[..<32])
            } else {
                message.copyBytes(from: try Curve.publicKey(of: node).compressed)
            }
            message[33...].copyBytes(from: index.bigEndianBytes)
            let chainCode = UnsafeRawBufferPointer(rebasing: node[32...])
            try OpenSSLHash.sha512.hmac(key: chainCode, UnsafeRawBufferPointer(message), into: digest)
        }
    }
}
