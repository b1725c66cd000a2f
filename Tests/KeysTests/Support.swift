import Codecs
import Ethereum
import Keys
import Platform
import Testing

/// The phrase that local test chains fund. Everyone knows it.
let junkPhrase = "test test test test test test test test test test test junk"

func secret(_ text: String) throws -> Secret { try Secret(copying: text.utf8) }
func secret(hex: String) throws -> Secret { try Secret(copying: #require(Hex.decode(prefixedOrNot: hex))) }
func mnemonic(_ text: String) throws -> Mnemonic { try Mnemonic(typed: secret(text)) }

extension Secret {
    var revealed: Bytes { withBytes { Bytes($0) } }
    var revealedText: String { String(decoding: revealed, as: UTF8.self) }
}

extension ExtendedPrivateKey {
    func address(at path: DerivationPath) throws -> String { try descendant(path).privateKey().address.description }

    func equals(xprv: String) throws -> Bool {
        let bytes = try #require(Base58.decode(xprv))
        return try extendedPublicKey().chainCode.bytes == Bytes(bytes[13..<45])
            && privateKey().text().revealedText == Bytes(bytes[46..<78]).prefixedHex
    }
}
