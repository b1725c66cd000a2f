import Codecs
import Failures
import TestSupport
import Testing

private func parse(_ text: String) throws -> JSON { try JSON(parsing: Bytes(text.utf8)) }

@Suite struct JSONTests {
    @Test func keepsNumbersAndOrderExactly() throws {
        let largest = "115792089237316195423570985008687907853269984665640564039457584007913129639935"
        let text = #"{"z":\#(largest),"a":[1.10,-0,1E+3,true,null,"",{}]}"#
        #expect(try parse(text)["z"] == .number(largest))
        #expect(try parse(text).compact == Bytes(text.utf8))
    }

    @Test func readsEveryEscape() throws {
        #expect(try parse(#""\"\\\/\b\f\n\r\t\u00e9\ud83d\ude00""#) == .string("\"\\/\u{8}\u{c}\n\r\té😀"))
    }

    @Test(arguments: [
        "", "{", "[1,]", #"{"a":1,}"#, "{a:1}", "{'a':1}", "01", "1.", ".5", "+1", "-", "1e", "tru", "NaN", "1 2",
        "\"a\nb\"", #""\x41""#, #""\u12""#, #""\u12g4""#, #""\ud83d""#, #""\ude00""#, #""\ud83d\u0041""#, "[1] // note",
        "\u{feff}1", #""open"#, #""\"#,
    ])
    func refusesWhatRFC8259Does(text: String) {
        expectFailure(.malformed, mentioning: "bad JSON") { try parse(text) }
    }

    @Test func refusesBytesThatAreNotUTF8() {
        expectFailure(.malformed, mentioning: "UTF-8") { try JSON(parsing: [0x22, 0xc3, 0x28, 0x22]) }
    }

    @Test func refusesADuplicateKeyHoweverItIsSpelt() {
        expectFailure(.malformed, mentioning: #""to" is a duplicate"#) { try parse(#"{"to":1,"x":2,"t\u006f":3}"#) }
    }

    @Test func tellsApartKeysThatOnlyLookAlike() throws {
        let object = try parse("{\"\u{e9}\":1,\"e\u{301}\":2}")
        #expect(object["\u{e9}"] == .number("1"))
        #expect(object["e\u{301}"] == .number("2"))
        // `String` takes each of these keys for the one that is asked for.
        let twins = try parse("{\"\u{212a}\":1,\"q\u{323}\u{307}\":2}")
        #expect(twins["K"] == nil && twins["q\u{307}\u{323}"] == nil && twins["q\u{323}\u{307}"] == .number("2"))
    }

    @Test(arguments: [
        (" \n", "nothing in it"), (#"{"a": [1"#, "cut short"), ("[1,\n]", "comma follows"),
        (#"{"a": 1, }"#, "comma follows"), ("// mine\n{}", "comments"), (#"{"a": 1 /* one */}"#, "comments"),
        ("```json\n{}\n```", "Markdown"), (#"{"a": “b”}"#, "straight"), ("{\"a\":\u{a0}1}", "invisible"),
        (#"{\rtf1\ansi"#, "rich text"),
    ])
    func namesWhatAPersonOrAnEditorDid(text: String, cause: String) {
        expectFailure(.malformed, mentioning: cause) { try parse(text) }
    }

    @Test func namesTheLineOfAMistake() {
        expectFailure(.malformed, mentioning: "line 3") { try parse("{\n\"a\": 1,\n\"b\" 2}") }
    }

    @Test func nestsSixtyFourLevelsAndNoMore() throws {
        func nested(_ depth: Int) -> String {
            String(repeating: "[", count: depth) + String(repeating: "]", count: depth)
        }
        #expect(try parse(nested(64)).compact.count == 128)
        expectFailure(.limit, mentioning: "64 levels") { try parse(nested(65)) }
    }

    @Test func writesNothingThatControlsATerminal() {
        #expect(JSON.string("é\u{1b}[2J\u{202e}\u{e0041}").compact == Bytes(#""é\u001b[2J\u202e\udb40\udc41""#.utf8))
    }

    @Test func readsBackAnyStringThatItWrites() throws {
        var random = SeededGenerator(seed: 1)
        for _ in 0..<200 {
            let scalars = (0..<12).compactMap { Unicode.Scalar(random.int(in: 0...($0 < 6 ? 0x7f : 0x10ffff))) }
            let json: JSON = ["text": [String(String.UnicodeScalarView(scalars))]]
            #expect(try JSON(parsing: json.pretty) == json)
        }
    }

    @Test func pointsToThePlaceOfAWrongValue() {
        expectFailure(.malformed, mentioning: "sizes: item 2: a whole number from 0 to 255") {
            try parse(#"{"sizes":[1,256]}"#).required("sizes") as [UInt8]
        }
    }

    @Test(arguments: ["-1", "1.0", "1e2", "\"1\"", "18446744073709551616"])
    func takesOnlyPlainDigitsForAWholeNumber(text: String) {
        expectFailure(.malformed) { try UInt64(json: parse(text)) }
    }

    @Test func refusesUnknownKeysAndNewerVersionsByName() {
        expectFailure(.malformed, mentioning: #""extra""#) {
            try parse(#"{"a":1,"extra":2}"#).refuseKeys(otherThan: ["a"])
        }
        expectFailure(.newerVersion, mentioning: "version 2 of x") {
            try parse(#"{"version":2}"#).requireVersion(1, of: "x")
        }
    }
}
