import Codecs
import Failures
import Keys
import Platform
import TestSupport
import Testing

struct MnemonicTests {
    static let phrase = "legal winner thank year wave sausage worth useful legal winner thank yellow"
    static let words = phrase.split(separator: " ").map(String.init)

    @Test(.needsVectors, arguments: Language.allCases) func matchesTrezorsVectors(language: Language) throws {
        let names: [Language: String] = [
            .chineseSimplified: "chinese_simplified", .chineseTraditional: "chinese_traditional",
        ]
        for vector in try Vectors.cases("hd/bip39-trezor.json", under: names[language] ?? "\(language)") {
            let fields = try [String](json: vector)
            let read = try mnemonic(fields[1])
            #expect(try read.phrase.matches(Mnemonic(entropy: secret(hex: fields[0]), language: language).phrase))
            let seed = try read.seed(passphrase: secret("TREZOR"))
            #expect(seed.revealed.hex == fields[2])
            #expect(try ExtendedPrivateKey(seed: seed).equals(xprv: fields[3]))
        }
    }

    @Test(.needsVectors) func normalisesJapaneseWordsAndPassphrases() throws {
        for vector in try Vectors.cases("hd/bip39-japanese.json") {
            let seed = try mnemonic(vector.required("mnemonic")).seed(passphrase: secret(vector.required("passphrase")))
            #expect(try seed.revealed.hex == vector.required("seed"))
        }
    }

    @Test(arguments: [
        phrase.uppercased(), "\u{feff}  \(phrase)\r\n", words.joined(separator: ",\u{a0}"),
        words.map { "\"\($0)\"" }.joined(separator: ";"), words.map { String($0.prefix(4)) }.joined(separator: " "),
        words.enumerated().map { "\($0 + 1).\($1)" }.joined(separator: "\r\n"),
        (0..<6).map { "\($0 + 1)) \(words[$0])\t\($0 + 7)) \(words[$0 + 6])" }.joined(separator: "\n"),
        "ｌｅｇａｌ win\u{ad}ner" + phrase.dropFirst(12),
    ])
    func takesWordsAsPeopleTypeThem(text: String) throws {
        #expect(try mnemonic(text).phrase.revealedText == Self.phrase)
    }

    @Test(arguments: [Language.spanish, .french, .czech, .italian, .portuguese])
    func restoresAccentsAndEndings(language: Language) throws {
        var generator = SeededGenerator(seed: 39)
        for size in [16, 20, 24, 28, 32] {
            let original = try Mnemonic(entropy: Secret(copying: generator.bytes(count: size)), language: language)
            let bare = original.phrase.revealed.filter { $0 < 0x80 }
            let short = bare.split(separator: 0x20).flatMap { $0.prefix(4) + [0x20] }
            for text in [bare, short] {
                let read = try Mnemonic(typed: Secret(copying: text))
                #expect(read.phrase.matches(original.phrase) && read.language == language)
            }
        }
    }

    @Test func chineseNeedsNoSpaces() throws {
        let original = try Mnemonic(entropy: Secret(copying: 0..<16), language: .chineseSimplified)
        let read = try Mnemonic(typed: Secret(copying: original.phrase.revealed.filter { $0 != 0x20 }))
        #expect(read.phrase.matches(original.phrase))
    }

    @Test func refusesShortWordsThatFitTwoLanguages() throws {
        expectFailure(.ambiguous, mentioning: "English and French") {
            try mnemonic("moti neve radi depa arme scen empl rose vagu obse bicy sinc")
        }
    }

    @Test func namesAWrongWordByPositionAlone() throws {
        var words = Self.words
        words[5] = "sausige"
        let failure = #expect(throws: Failure.self) { try mnemonic(words.joined(separator: " ")) }
        #expect(failure?.message == "word 6 is not in the English BIP-39 word list. Check the spelling.")
    }

    @Test(arguments: [
        ("", "not 0"), (phrase + " legal", "not 13"), ("lem" + phrase.dropFirst(5), "word 1 is"),
        (words.reversed().joined(separator: " "), "checksum"),
        (String(repeating: "acid ", count: 20), "--format shares"),
    ])
    func refusesWhatIsNoMnemonic(text: String, reason: String) {
        expectFailure(.badMnemonic, mentioning: reason) { try mnemonic(text) }
    }

    @Test func refusesTextThatIsNotUTF8() throws {
        let latin1 = try Secret(copying: [0x63, 0x61, 0x66, 0xe9])
        expectFailure(.badMnemonic, mentioning: "UTF-8") { try Mnemonic(typed: latin1) }
        expectFailure(.malformed, mentioning: "UTF-8") { try mnemonic(Self.phrase).seed(passphrase: latin1) }
    }

    @Test func quizTakesOnlyTheWordAtItsPlace() throws {
        let wallet = try mnemonic(Self.phrase)
        #expect(try wallet.words().map(\.revealedText) == Self.words)
        let answers = try ["sausage", " SAUS ", "wave", "sau", "", "sausage worth"].map(secret(_:))
        #expect(try answers.map { try wallet.hasWord(typed: $0, at: 5) } == [true, true, false, false, false, false])
    }
}
