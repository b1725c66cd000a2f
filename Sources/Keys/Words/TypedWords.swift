import Codecs
import Failures
import Platform

/// Words as people write them down: in any case, numbered or not, with any punctuation and line breaks between them.
struct TypedWords {
    private let text: Secret
    private let ranges: [Range<Int>]

    init(_ typed: Secret) throws {
        guard let text = try Normalization.folded.apply(to: typed) else {
            throw Failure(.badMnemonic, "the words are not UTF-8 text", next: "Save them as UTF-8, or type them")
        }
        self.text = text
        ranges = text.withBytes { Self.inNumberedOrder(Self.findWords(in: $0), in: $0) }
    }

    private init(text: Secret, ranges: [Range<Int>]) {
        self.text = text
        self.ranges = ranges
    }

    var count: Int { ranges.count }

    subscript(positions: Range<Int>) -> TypedWords { TypedWords(text: text, ranges: Array(ranges[positions])) }

    func number(at position: Int, in list: WordList) -> Int? { withWord(at: position, list.number(of:)) }

    private func withWord<Result>(at position: Int, _ body: (UnsafeRawBufferPointer) -> Result) -> Result {
        text.withBytes { body(UnsafeRawBufferPointer(rebasing: $0[ranges[position]])) }
    }

    func areSpeltExactly(asIn list: WordList) -> Bool {
        ranges.indices.allSatisfy { withWord(at: $0, list.number(ofExactly:)) != nil }
    }

    /// Returns the words' numbers, one after another, or nil if a word is not in the list.
    func bits(in list: WordList) throws -> SecretBits? {
        let bits = try SecretBits(capacity: count * list.bitsPerWord)
        for position in ranges.indices {
            guard let number = number(at: position, in: list) else { return nil }
            try bits.append(number, width: list.bitsPerWord)
        }
        return bits
    }

    /// The positions count from 0.
    func positions(missingFrom list: WordList) -> [Int] {
        ranges.indices.filter { number(at: $0, in: list) == nil }
    }

    /// The failure names the words by position only: a misspelt word is still most of a secret.
    static func unknown(at positions: [Int], list name: String) -> Failure {
        let places: String = positions.map { String($0 + 1) }.joined(separator: ", ")
        let subject: String = positions.count == 1 ? "word \(places) is" : "words \(places) are"
        return Failure(.badMnemonic, "\(subject) not in the \(name) word list", next: "Check the spelling")
    }

    private static func findWords(in text: UnsafeRawBufferPointer) -> [Range<Int>] {
        var ranges: [Range<Int>] = []
        var scalars = Scalars(text)
        var isInWord: Bool = false
        while case let start = scalars.offset, let scalar = scalars.next() {
            let isLetter: Bool = scalar.properties.isAlphabetic || scalar.properties.generalCategory == .nonspacingMark
            if isLetter {
                let wordStart: Int = isInWord ? ranges.removeLast().lowerBound : start
                ranges.append(wordStart..<scalars.offset)
            }
            // Each Chinese character is a word, with or without a space after it.
            isInWord = isLetter && !scalar.properties.isIdeographic
        }
        return ranges
    }

    /// Numbered words are sorted by number: a card with two columns reads 1, 7, 2, 8 along its lines, and one wrong
    /// order in 16 passes the checksum.
    private static func inNumberedOrder(_ words: [Range<Int>], in text: UnsafeRawBufferPointer) -> [Range<Int>] {
        let labels: [UInt8] = zip([0] + words.map(\.upperBound), words).compactMap { gapStart, word in
            let digits = text[gapStart..<word.lowerBound].split { !$0.isDigit }.last
            return digits.flatMap { UInt8(decimal: String(decoding: $0, as: UTF8.self)) }
        }
        guard labels.sorted().map(Int.init) == words.indices.map({ $0 + 1 }) else { return words }
        return zip(labels, words).sorted { $0.0 < $1.0 }.map(\.1)
    }
}
