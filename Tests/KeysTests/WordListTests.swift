import Codecs
import Ethereum
import Keys
import Platform
import Testing

struct WordListTests {
    /// SHA-256 of each published file, after NFKD. The Russian one has a word mended.
    static let digests: [Language: String] = [
        .chineseSimplified: "5c5942792bd8340cb8b27cd592f1015edf56a8c5b26276ee18a482428e7c5726",
        .chineseTraditional: "417b26b3d8500a4ae3d59717d7011952db6fc2fb84b807f3f94ac734e89c1b5f",
        .czech: "7e80e161c3e93d9554c2efb78d4e3cebf8fc727e9c52e03b83b94406bdcc95fc",
        .english: "2f5eed53a4727b4bf8880d8f3f199efc90e58503646d9ff8eff3a2ed3b24dbda",
        .french: "ebc3959ab7801a1df6bac4fa7d970652f1df76b683cd2f4003c941c63d517e59",
        .italian: "d392c49fdb700a24cd1fceb237c1f65dcc128f6b34a8aacb58b59384b5c648c2",
        .japanese: "2eed0aef492291e061633d7ad8117f1a2b03eb80a29d0e4e3117ac2528d05ffd",
        .korean: "9e95f86c167de88f450f0aaf89e87f6624a57f973c67b516e338e8e8b8897f60",
        .portuguese: "2685e9c194c82ae67e10ba59d9ea5345a23dc093e92276fc5361f6667d79cd3f",
        .russian: "2ae3221d8c5c3085bf9bbcc15859cad5c8bb132fc6f88b9cb260d8e9c2e0039e",
        .spanish: "46846a5a0139d1e3cb77293e521c2865f7bcdb82c44e8d0a06a2cd0ecba48c0b",
        .turkish: "3444e619f0dc452ef7a230f151bbcaa2c011ba54914d4c9a0a857a258d6ec5f7",
    ]

    func digest(of list: WordList) throws -> String {
        try OpenSSLHash.sha256.hash(list.words.flatMap { $0 + [0x0a] }).hex
    }

    @Test(arguments: Language.allCases) func bip39ListIsThePublishedOne(language: Language) throws {
        #expect(try digest(of: language.list) == Self.digests[language])
    }

    @Test func slip39ListIsThePublishedOne() throws {
        #expect(try digest(of: .slip39) == "bcc4555340332d169718aed8bf31dd9d5248cb7da6e5d355140ef4f1e601eec3")
    }

    /// The first 16 words of a mnemonic are its first 22 bytes.
    @Test(arguments: Language.allCases) func everyWordSurvivesBeingTyped(language: Language) throws {
        for first in stride(from: 0, to: 2048, by: 16) {
            let halves = [first, first + 8].map { ($0..<$0 + 8).reduce(UInt128(0)) { $0 << 11 | UInt128($1) } }
            let entropy = Bytes(halves.map { Bytes($0.bigEndianBytes[5...]) }.joined()) + [0, 0]
            let original = try Mnemonic(entropy: Secret(copying: entropy), language: language)
            #expect(
                try original.words().prefix(16).map(\.revealed)
                    == language.list.words[first..<first + 16].map(Bytes.init))
            #expect(try Mnemonic(typed: original.phrase).phrase.matches(original.phrase))
        }
    }
}
