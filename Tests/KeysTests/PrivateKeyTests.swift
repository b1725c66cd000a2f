import Codecs
import Ethereum
import Keys
import Platform
import TestSupport
import Testing

struct PrivateKeyTests {
    static let digits = String(repeating: "46", count: 32)
    static let address = "0x9d8A62f656a8d1615C1294fd71e9CFb3E4855A4F"

    @Test func signsTheExampleOfEIP155() throws {
        let digest = try Hash(parsing: "0xdaf5a779ae972f972197303d7b574746c7ef83eadac0f2791ad23db92e4c8e53")
        let signature = try PrivateKey(secret(hex: Self.digits)).sign(digest)
        #expect(signature.r.word.hex == "28ef61340bd939bc2195fe537567866003e1a15d3c71ff63e1590620aa636276")
        #expect(signature.s.word.hex == "67cbe9d8997f761aecb703304b3800ccf555c9f3dc64214b297fb1966a3b6d83")
        #expect(signature.yParity == 0)
    }

    @Test func threadsSignAsOneDoes() throws {
        let key = try PrivateKey(Random.secret(count: 32))
        let digests = (0..<300).map { Hash(keccak: String($0)) }
        let signatures = try Parallel.map(digests) { try key.sign($0) }
        #expect(try signatures == digests.map(key.sign))
        #expect(zip(signatures, digests).allSatisfy { $0.signer(of: $1) == key.address })
    }

    @Test(arguments: [
        digits, "0x\(digits)", " 0X\(digits)\r\n", "\"0x\(digits)\"", String(repeating: "4646 ", count: 16),
    ])
    func readsATypedKey(text: String) throws {
        let key = try PrivateKey(typed: secret(text))
        #expect(key.address.description == Self.address)
        #expect(try key.text().revealedText == "0x" + Self.digits)
    }

    @Test(arguments: [
        ("", "not 64 hex digits"), (String(digits.dropLast()), "not 64 hex digits"), (digits + "46", "not 64"),
        ("zz" + digits.dropFirst(2), "not 64"), (address, "an address"), (String(repeating: "0", count: 64), "zero"),
        ("fffffffffffffffffffffffffffffffebaaedce6af48a03bbfd25e8cd0364141", "too large"),
    ])
    func refusesWhatIsNoKey(text: String, reason: String) {
        expectFailure(.badKey, mentioning: reason) { try PrivateKey(typed: secret(text)) }
    }

    @Test(.needsVectors) func derivesTheKeysOfBIP32() throws {
        for vector in try Vectors.cases("hd/bip32.json", under: "valid") {
            let root = try ExtendedPrivateKey(seed: secret(hex: vector.required("seed")))
            for chain: JSON in try vector.required("chains") as [JSON] {
                let key = try root.descendant(chain.required("path"))
                #expect(try key.equals(xprv: chain.required("xprv")))
                #expect(try key.extendedPublicKey() == Xpub(parsing: chain.required("xpub")).extendedKey)
            }
        }
    }

    @Test(arguments: [
        (PathScheme.Layout.bip44, "0x70997970"), (.ledgerLive, "0x8C8d3542"), (.ledgerLegacy, "0xc89D4218"),
    ])
    func eachSchemeHasItsOwnSecondAddress(layout: PathScheme.Layout, start: String) throws {
        let root = try ExtendedPrivateKey(seed: mnemonic(junkPhrase).seed(passphrase: nil))
        #expect(try root.address(at: PathScheme(layout: layout, coinType: 60, account: 0).path(at: 1)).hasPrefix(start))
        #expect(try root.fingerprint().description == "16a93ed0")
    }
}
