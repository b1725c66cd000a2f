import Codecs
import Ethereum
import Failures
import Platform

/// A computation, and the result that another implementation gave for it.
package struct KnownAnswer: Sendable {
    let name: String
    private let expectedHex: String
    private let compute: @Sendable () throws -> Secret

    package init(_ name: String, _ expectedHex: String, compute: @escaping @Sendable () throws -> Secret) {
        self.name = name
        self.expectedHex = expectedHex
        self.compute = compute
    }

    func holds() throws -> Bool {
        try recasting(as: { Failure(.selftest, "\(name): \($0)", next: "Make no keys on this machine") }) {
            try compute().hex().matches(Bytes(expectedHex.utf8))
        }
    }
}

/// The results are those of Python's hashlib, PyCryptodome, eth-account, python-mnemonic and python-shamir-mnemonic.
extension KnownAnswer {
    static let all: [KnownAnswer] = [
        KnownAnswer("Keccak-256", "4e03657aea45a94fc7d47ba826c8d667c0d1e6e33a64a036ec44f58fa12d6c45") {
            try text("abc").keccak()
        },
        KnownAnswer("SHA-256", "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad") {
            try text("abc").hashed(with: .sha256)
        },
        KnownAnswer("RIPEMD-160", "8eb208f7e05d987a9b044a8e98c6b087f15a0bfc") {
            try text("abc").hashed(with: .ripemd160)
        },
        KnownAnswer(
            "HMAC-SHA512",
            "164b7a7bfcf819e2e395fbe73b56e0a387bd64222e831fd610270cd7ea250554"
                + "9758bf75c05a994a6d034f65f8f0e6fdcaeab1a34d4a6b4b636e070a38bce737"
        ) {
            try text("Jefe").hmac(.sha512, of: text("what do ya want for nothing?"))
        },
        KnownAnswer("PBKDF2", "ae4d0c95af6b46d32d0adff928f06dd02a303f8ef3c251dfd6e2d85a95474c43") {
            try text("password").pbkdf2(.sha256, salt: text("salt"), rounds: 2, count: 32)
        },
        KnownAnswer("scrypt", "27b418c674c769d12501fbb1f53bac32df6514c0f28d043872b148b348961a79") {
            try text("password").scrypt(ScryptCost(n: 1024, r: 8, p: 1), salt: Bytes("NaCl".utf8), count: 32)
        },
        KnownAnswer("AES-128-CTR", "3c451d31ca0284246cdea892025db51cd6b02924939a4d9577569b79bdd5c666") {
            try Secret(
                copying: AES.ctr128.encrypt(counting(32), key: counting(16), iv: Bytes(repeating: 0xff, count: 16)))
        },
        KnownAnswer("XChaCha20-Poly1305", "9ec30d7c94d78ba93b4d2cc5c75fa6e7691f50caa911935599ec399de8bef96e") {
            try Secret(copying: XChaCha(key: counting(32), nonce: Bytes(0..<24), header: [1]).seal(Bytes(0..<16)))
        },
        KnownAnswer(
            "BIP-39 and NFKD",
            "513571969b47c4987d12fdbce57ec5460aeaff4002cf9209c7da12bb4f986693"
                + "400f09ffc3d02e6246918bb41049e86283cc9a2fc96ff23db981c0cd6cb9cd0f"
        ) {
            try Mnemonic(entropy: counting(16)).seed(passphrase: text("\u{e9}\u{334d}"))
        },
        KnownAnswer("BIP-32", "3c6cb8d0f6a264c91ea8b5030fadaa8e538b020f0a387421a12de9319dc93368") {
            try ExtendedPrivateKey(seed: counting(16)).descendant(DerivationPath(parsing: "m/0'/1")).privateKey().bytes
        },
        KnownAnswer(
            "secp256k1",
            "6cf419dfb50c5e0b20b665ec72a2551286d11ca981bde8478ca253f325d77947"
                + "60eeff61435ad95d163164650de902cd8ee5a75cd58ba846febe2756770659c8"
                + "1c"
        ) {
            try Secret(copying: PrivateKey(counting(32)).sign(Hash(keccak: "abc")).bytes)
        },
        KnownAnswer("SLIP-39", "000102030405060708090a0b0c0d0e0f") {
            try MasterSecret(typedShares: text(twoShares), passphrase: nil).bytes
        },
    ]

    private static let twoShares: String = """
        alto scandal academic agency curly priority negative emission chew blimp jury triumph snake chemical
        dynamic garbage charity jump example tracks
        alto scandal academic always cover photo airline recover evil hamster royal owner makeup much heat
        plan prepare luxury pencil density
        """

    private static func text(_ text: String) throws -> Secret { try Secret(copying: text.utf8) }
    private static func counting(_ count: UInt8) throws -> Secret { try Secret(copying: 0..<count) }
}
