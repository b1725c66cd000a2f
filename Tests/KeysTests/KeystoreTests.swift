import Codecs
import Ethereum
import Failures
import Keys
import Platform
import TestSupport
import Testing

func cheapKey(_ password: String = "pw") throws -> DerivedKey {
    try KeyDerivation.scrypt(ScryptCost(json: ["n": 2, "r": 1, "p": 1]), salt: [1, 2, 3]).derive(from: secret(password))
}

extension JSON {
    fileprivate func setting(_ path: ArraySlice<Substring>, to value: JSON) throws -> JSON {
        guard let key = path.first.map(String.init) else { return value }
        let changed = try (self[key] ?? .null).setting(path.dropFirst(), to: value)
        return .object(try members().filter { $0.key != key } + [Member(key, changed)])
    }

    fileprivate func setting(_ path: String, to text: String) throws -> JSON {
        try setting(path.split(separator: ".")[...], to: JSON(parsing: Bytes(text.utf8)))
    }
}

struct KeystoreTests {
    func seal(_ wallet: WalletSecret, passphrase: Secret? = nil, coinType: UInt32 = 60) throws -> JSON {
        let path = PathScheme(layout: .bip44, coinType: coinType, account: 0).path(at: 0)
        let address = try wallet.root(passphrase: passphrase)?.descendant(path).privateKey().address
        return try Keystore.seal(wallet, account: Keystore.Account(path: path, address: address), under: cheapKey())
    }

    func sealedKey() throws -> JSON { try seal(.key(PrivateKey(Secret(copying: 0..<32)))) }

    @discardableResult
    func open(_ json: JSON, password: String = "pw", passphrase: Secret? = nil) throws -> WalletSecret {
        let keystore = try Keystore(json: json)
        let opened = try KeystoreOpener(password: secret(password)).open(keystore)
        try keystore.checkAddresses(of: opened, passphrase: passphrase)
        return opened
    }

    @Test func eachKindComesBack() throws {
        let wallets: [WalletSecret] = [
            .key(try PrivateKey(Random.secret(count: 32))), .mnemonic(try mnemonic(junkPhrase)),
            .mnemonic(try Mnemonic(entropy: Random.secret(count: 32), language: .korean)),
            .masterSecret(try MasterSecret(Random.secret(count: 32))),
        ]
        for (index, wallet) in wallets.enumerated() {
            let file = try seal(wallet)
            #expect(try wallets.map(open(file).matches) == wallets.indices.map { $0 == index })
            #expect(try Keystore(json: file).decrypt(with: cheapKey()).matches(wallet))
            #expect(try file["crypto"]?["cipherparams"] != seal(wallet)["crypto"]?["cipherparams"])
        }
    }

    @Test func readsCryptoWithACapital() throws {
        let file = try sealedKey()
        let renamed = JSON.object(
            try file.members().map { JSON.Member($0.key == "crypto" ? "Crypto" : $0.key, $0.value) })
        #expect(try open(renamed).matches(open(file)))
    }

    @Test func masterSecretCannotPassForAKey() throws {
        let file = try seal(.masterSecret(MasterSecret(Random.secret(count: 32))))
        expectFailure(.badKey, mentioning: "32 bytes, not 85") { try open(file.setting("type", to: "null")) }
    }

    @Test(arguments: [60, 1]) func passphraseWalletOpensOnlyWithItsPassphrase(coinType: UInt32) throws {
        let wallet = WalletSecret.mnemonic(try mnemonic(junkPhrase))
        let file = try seal(wallet, passphrase: secret("more"), coinType: coinType)
        expectFailure(.mismatch, mentioning: "passphrase") { try open(file) }
        #expect(try open(file, passphrase: secret("more")).matches(wallet))
    }

    @Test func tellsAWrongPasswordFromADamagedIV() throws {
        expectFailure(.wrongPassword) { try open(sealedKey(), password: "pW") }
        let damaged = try sealedKey().setting("crypto.cipherparams.iv", to: "\"\(Bytes(0..<16).hex)\"")
        expectFailure(.mismatch, mentioning: "the password is right") { try open(damaged) }
    }

    @Test(arguments: [
        ("crypto.kdfparams", #"{"n": 2097152, "r": 8, "p": 1}"#, FailureCode.limit, "1 GiB"),
        ("crypto.kdfparams", #"{"n": 9223372036854775808, "r": 4294967295, "p": 4294967295}"#, .limit, "1 GiB"),
        ("crypto.kdfparams", #"{"n": 262144, "r": 8, "p": 17}"#, .limit, "16 times"),
        ("crypto.kdfparams", #"{"n": 2, "r": 8, "p": 2000000}"#, .limit, "16 times"),
        ("crypto.kdfparams.n", "1000", .malformed, "power of two"), ("crypto.kdfparams.r", "0", .malformed, "above 0"),
        ("crypto.kdfparams.dklen", "16", .malformed, "dklen"), ("crypto.kdf", #""argon2""#, .unsupported, "argon2"),
        ("crypto.cipher", #""aes-128-cbc""#, .unsupported, "aes-128-cbc"), ("crypto.mac", #""00""#, .malformed, "mac"),
        ("address", #""12345""#, .malformed, "address"), ("version", "5", .unsupported, "version"),
        ("version", "null", .wrongKind, "not a keystore"), ("crypto", "null", .malformed, "crypto"),
    ])
    func refusesBeforeAnyWork(path: String, value: String, code: FailureCode, reason: String) throws {
        expectFailure(code, mentioning: reason) { try Keystore(json: sealedKey().setting(path, to: value)) }
    }

    @Test func limitsAllowTheirOwnFigure() throws {
        let greatest: JSON = ["n": 1_048_576, "r": 8, "p": 4]
        #expect(try ScryptCost(json: greatest).json == greatest)
        expectFailure(.limit) { try KeyDerivation(json: ["kdf": "pbkdf2", "kdfparams": ["c": 1 << 40] as JSON]) }
    }

    @Test func derivationsSurviveJSON() throws {
        for derivation in [try KeyDerivation.fresh(.standard), .pbkdf2(.sha512, rounds: 7, salt: [9])] {
            #expect(try KeyDerivation(json: derivation.json) == derivation)
        }
    }

    @Test func tagsDependOnPasswordPurposeAndMessage() throws {
        let tag = try cheapKey().authenticator(for: "a").tag([1])
        #expect(try cheapKey().authenticator(for: "a").accepts(tag, for: [1]))
        #expect(try !cheapKey().authenticator(for: "a").accepts(tag, for: [2]))
        #expect(try !cheapKey().authenticator(for: "b").accepts(tag, for: [1]))
        #expect(try !cheapKey("other").authenticator(for: "a").accepts(tag, for: [1]))
    }
}
