import Terminal
import TestSupport
import Testing

@Suite struct TypedWordsTests {
    @Test(arguments: [
        ("  log   verify ", ["log", "verify"]),
        (#"contact add "Ann O'Neil" 0x1"#, ["contact", "add", "Ann O'Neil", "0x1"]),
        ("--out='a b'.json ''", ["--out=a b.json", ""]),
        ("$HOME;* \\n", ["$HOME;*", "\\n"]),
        ("", []),
    ])
    func onlySpacesAndQuotesAreSpecial(line: String, words: [String]) throws {
        #expect(try line.typedWords() == words)
    }

    @Test(arguments: ["bob", "", "old one", "O'Brien", #"a "b" 'c'"#, #"\"#])
    func aWordIsReadBackAsItWasShown(word: String) throws {
        #expect(try "add \(word.asTypedWord) last".typedWords() == ["add", word, "last"])
    }

    @Test func anOpenQuoteIsRefused() {
        expectFailure(.usage, mentioning: "not closed") { try "contact add 'Ann".typedWords() }
    }
}
