import Failures
import Platform

extension Mnemonic {
    /// Reads words as people type them, and finds their language.
    package init(typed text: Secret) throws {
        let words = try TypedWords(text)
        guard Self.wordCounts.contains(words.count) else { throw Self.wrongCount(words.count) }
        self = try Self.readingExactly(words) ?? Self.readingLoosely(words)
    }

    /// Says how far typing has come, or returns nil if these are certainly all the words. A shorter phrase that passes
    /// its checksum may be incomplete: the first 12 of 24 words pass one time in 16.
    package static func progress(ofTyped text: Secret) throws -> String? {
        let count: Int = try TypedWords(text).count
        return count == wordCounts.last ? nil : pluralized(count, "word")
    }

    /// Lists share some words, but the seed comes from the spelling, so any list that has them all gives the same seed.
    private static func readingExactly(_ words: TypedWords) throws -> Mnemonic? {
        var isListed: Bool = false
        for language in Language.allCases where words.areSpeltExactly(asIn: language.list) {
            isListed = true
            if let bits = try words.bits(in: language.list), let mnemonic = try Mnemonic(bits: bits, language: language)
            {
                return mnemonic
            }
        }
        guard !isListed else { throw badChecksum }
        return nil
    }

    /// Shortened words can stand for other words in another language, and so for another wallet. We never choose
    /// between them.
    private static func readingLoosely(_ words: TypedWords) throws -> Mnemonic {
        let readings: [(bits: SecretBits, language: Language)] = try Language.allCases.compactMap { language in
            try words.bits(in: language.list).map { ($0, language) }
        }
        guard !readings.isEmpty else { throw unknownWords(among: words) }
        let valid: [Mnemonic] = try readings.compactMap(Mnemonic.init(bits:language:))
        guard let mnemonic = valid.first else { throw badChecksum }
        guard valid.count == 1 else {
            let languages: String = valid.map(\.language.rawValue).joined(separator: " and ")
            throw Failure(
                .ambiguous, "the shortened words fit \(languages), which give different wallets",
                next: "Type each word in full, with its accents")
        }
        return mnemonic
    }

    private static func unknownWords(among words: TypedWords) -> Failure {
        var nearest: (language: Language, missing: [Int]) = (.english, Array(0..<words.count))
        for language in Language.allCases {
            let missing: [Int] = words.positions(missingFrom: language.list)
            if missing.count < nearest.missing.count { nearest = (language, missing) }
        }
        return TypedWords.unknown(at: nearest.missing, list: "\(nearest.language.rawValue) BIP-39")
    }

    private static func wrongCount(_ count: Int) -> Failure {
        let mayBeShares: Bool = count > 0 && (count.isMultiple(of: 20) || count.isMultiple(of: 33))
        return Failure(
            .badMnemonic, "a mnemonic has 12, 15, 18, 21 or 24 words, not \(count)",
            next: mayBeShares
                ? "For SLIP-39 shares, give \(option: "format shares")" : "Give all the words, and nothing else")
    }

    private static let badChecksum = Failure(
        .badMnemonic, "the words fail their checksum, so one is wrong or out of place",
        next: "Check each word, and their order, against the backup")
}
