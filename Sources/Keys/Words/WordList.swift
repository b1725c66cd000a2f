import Glibc
import Platform

/// A word list numbers its words. They stay in the program's constant text, which is split when the list is first used.
package struct WordList: @unchecked Sendable {
    /// No word of any list has more bytes.
    static let maxWordLength: Int = 33

    package let words: [UnsafeRawBufferPointer]

    init(_ text: StaticString) {
        var words: [UnsafeRawBufferPointer] = []
        var next: UnsafeRawPointer = UnsafeRawPointer(text.utf8Start)
        let end: UnsafeRawPointer = next + text.utf8CodeUnitCount
        while next < end {
            let length = Int(strcspn(next.assumingMemoryBound(to: CChar.self), " \n"))
            words.append(UnsafeRawBufferPointer(start: next, count: length))
            next += length + 1
        }
        self.words = words
    }

    var bitsPerWord: Int { words.count.trailingZeroBitCount }

    func number(ofExactly typed: UnsafeRawBufferPointer) -> Int? {
        words.firstIndex { $0.count == typed.count && memcmp($0.start, typed.start, typed.count) == 0 }
    }

    /// Also takes a word without its accents, or its first four letters or more, where only one word fits.
    func number(of typed: UnsafeRawBufferPointer) -> Int? {
        number(ofExactly: typed) ?? onlyNumber(fitting: typed, as: .whole) ?? onlyNumber(fitting: typed, as: .start)
    }

    private func onlyNumber(fitting typed: UnsafeRawBufferPointer, as fit: Spelling.Fit) -> Int? {
        // No word starts with an accent, so the first byte rules out most of them.
        let fits: (UnsafeRawBufferPointer) -> Bool = { $0[0] == typed[0] && Spelling.fit(of: typed, to: $0) == fit }
        guard let first = words.firstIndex(where: fits), !words[(first + 1)...].contains(where: fits) else {
            return nil
        }
        return first
    }

    /// The words that `bits` number, with single spaces between them.
    func phrase(for bits: SecretBits) throws -> Secret {
        let wordCount: Int = bits.count / bitsPerWord
        let phrase = try Secret(capacity: wordCount * (Self.maxWordLength + 1))
        for position in 0..<wordCount {
            if position > 0 { try phrase.append(UInt8(ascii: " ")) }
            try phrase.append(contentsOf: words[bits.number(at: position * bitsPerWord, width: bitsPerWord)])
        }
        return phrase
    }
}
