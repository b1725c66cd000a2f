import Failures

extension String {
    /// Splits a typed command line at spaces. Quotes keep a word together, and nothing else is special.
    package func typedWords() throws -> [String] {
        var words: [String] = []
        var word: String?
        var openQuote: Character?
        for character in self {
            if character == openQuote {
                openQuote = nil
            } else if openQuote == nil, character == "\"" || character == "'" {
                openQuote = character
                word = word ?? ""
            } else if openQuote == nil, character.isWhitespace {
                if let word { words.append(word) }
                word = nil
            } else {
                word = (word ?? "") + String(character)
            }
        }
        if let openQuote {
            throw Failure(.usage, "the quote \(openQuote) is not closed", next: "Type the command again")
        }
        return words + [word].compactMap(\.self)
    }

    /// The text as it must be typed for `typedWords` to read it as one word.
    package var asTypedWord: String {
        guard isEmpty || contains(where: { $0.isWhitespace || $0 == "\"" || $0 == "'" }) else { return self }
        return "\"" + replacing("\"", with: #""'"'""#) + "\""
    }
}
