import Codecs
import Ethereum
import Failures
import Keys
import TestSupport
import Testing

@Suite(.needsVectors) struct KeystoreVectorTests {
    static let refusals: [Substring: (code: FailureCode, words: String)] = [
        "mac": (.wrongPassword, "password"), "address": (.mismatch, "states the address"),
        "mnemonic": (.badMnemonic, "password is right"), "iv": (.malformed, "iv: 16 bytes"),
        "no-crypto": (.wrongKind, "watch-only"), "version": (.unsupported, "version 4"),
    ]

    func open(_ entry: JSON) throws -> WalletSecret {
        let keystore = try Keystore(json: Vectors.json("keystores/" + entry.required("file")))
        let opened = try KeystoreOpener(password: secret(entry.required("password"))).open(keystore)
        try keystore.checkAddresses(of: opened, passphrase: nil)
        return opened
    }

    @Test func eachFileGivesWhatTheIndexSays() throws {
        for entry in try Vectors.cases("keystores/index.json") {
            let file: Comment = "\(try entry.required("file") as String)"
            if entry["expect"] == .string("reject") {
                let refusal = try #require(Self.refusals[(entry.required("quirk") as String).prefix { $0 != ":" }])
                expectFailure(refusal.code, mentioning: refusal.words, file) { try open(entry) }
                continue
            }
            let opened = try open(entry)
            if case .key(let key) = opened {
                #expect(try key.text().revealedText == entry.required("privateKey"), file)
            } else {
                let address = try opened.root(passphrase: nil)?.address(at: PathScheme.standard.path(at: 0))
                #expect(try address == entry.required("address") as String, file)
            }
        }
    }

    @Test func reportsTrustsAccountsWithEthereumFirst() throws {
        let manyCoins = try Keystore(json: Vectors.json("keystores/trust-mnemonic-trailing-nul.json"))
        #expect(manyCoins.accounts.prefix(5).map(\.path.coinType) == [60, 61, 178, 820, 6060])
        let objects = try Keystore(json: Vectors.json("keystores/trust-mnemonic-path-objects.json"))
        #expect(objects.accounts == [Keystore.Account(path: PathScheme.standard.path(at: 0), address: nil)])
    }

    @Test func presaleWalletRefusesAWrongPassword() throws {
        let keystore = try Keystore(json: Vectors.json("keystores/presale.json"))
        expectFailure(.wrongPassword) { try KeystoreOpener(password: secret("testtesT")).open(keystore) }
    }
}
