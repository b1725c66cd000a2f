import Ethereum
import Failures
import Platform

/// BIP-39 words with a valid checksum.
package struct Mnemonic {
    static let wordCounts: [Int] = [12, 15, 18, 21, 24]

    /// The words as their list spells them, in NFKD, with single spaces: the text that the seed is made from.
    package let phrase: Secret
    package let language: Language
    package let wordCount: Int

    /// The entropy has 16, 20, 24, 28 or 32 bytes.
    package init(entropy: Secret, language: Language = .english) throws {
        wordCount = 3 * entropy.count / 4
        guard entropy.count.isMultiple(of: 4), Self.wordCounts.contains(wordCount) else {
            throw Failure(.badMnemonic, "BIP-39 has no words for \(entropy.count) bytes", next: "Use 16 to 32 bytes")
        }
        let bits = try SecretBits(capacity: 11 * wordCount)
        try bits.append(entropy)
        try bits.append(Self.checksum(of: entropy), width: entropy.count / 4)
        phrase = try language.list.phrase(for: bits)
        self.language = language
    }

    /// Gives nil if the checksum fails.
    init?(bits: SecretBits, language: Language) throws {
        let checksumWidth: Int = bits.count / 33
        let entropy: Secret = try bits.bytes(at: 0, count: 4 * checksumWidth)
        guard try Self.checksum(of: entropy) == bits.number(at: 8 * entropy.count, width: checksumWidth) else {
            return nil
        }
        try self.init(entropy: entropy, language: language)
    }

    package func words() throws -> [Secret] { try phrase.words() }

    package func seed(passphrase: Secret?) throws -> Secret {
        guard let passphrase = try Normalization.nfkd.apply(to: passphrase ?? Secret(capacity: 0)) else {
            throw Failure(.malformed, "the passphrase is not UTF-8 text", next: "Save it as UTF-8, or type it")
        }
        return try phrase.pbkdf2(.sha512, salt: passphrase.prefixed("mnemonic".utf8), rounds: 2048, count: 64)
    }

    /// Whether `typed` is the word at `position`, counted from 0, in any form that an import would take.
    package func hasWord(typed: Secret, at position: Int) throws -> Bool {
        let answer = try TypedWords(typed)
        let list: WordList = language.list
        return try answer.count == 1
            && answer.number(at: 0, in: list) == TypedWords(phrase).number(at: position, in: list)
    }

    private static func checksum(of entropy: Secret) throws -> Int {
        try entropy.hashed(with: .sha256).withBytes { Int($0[0]) >> (8 - entropy.count / 4) }
    }
}

extension Secret {
    /// Splits a phrase or a share at its spaces.
    package func words() throws -> [Secret] {
        try withBytes { try $0.split(separator: UInt8(ascii: " ")).map(Secret.init(copying:)) }
    }
}
