import Failures
import Terminal
import TestSupport
import Testing

@Suite struct LayoutTests {
    let address = "0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAed"

    @Test func outsideTextCannotControlTheTerminal() {
        #expect(Line("a\u{1b}[2J\n\u{202e}\u{200b}é").text == #"a\u{1b}[2J\u{a}\u{202e}\u{200b}é"#)
    }

    @Test func wrappingLosesNothingAndFitsTheWidth() {
        var random = SeededGenerator(seed: 5)
        for width in 24...100 {
            let words = (0..<20).map { _ in random.bytes(count: random.int(in: 1...40)).hex }
            let lines = Layout(width: width).paragraph(words.joined(separator: " "), indent: 4).map(\.text)
            #expect(lines.allSatisfy { $0.count <= width && $0.hasPrefix("    ") })
            #expect(lines.joined().filter { $0 != " " } == words.joined())
        }
    }

    @Test(arguments: [48, 56, 80]) func anAddressStaysInOnePiece(width: Int) {
        let lines = Layout(width: width).fields([("Recipient", "\(address) (your contact bob)")]).map(\.text)
        #expect(lines.contains { $0.mentions(address) })
        #expect(lines.allSatisfy { $0.count <= width })
    }

    @Test func aValueCannotPassForALabel() {
        let memo = String(repeating: " ", count: 70) + "\nTo  \(address)"
        let lines = Layout(width: 80).fields([("Memo", memo)]).map(\.text)
        #expect(lines.count > 1)
        #expect(lines.dropFirst().allSatisfy { $0.hasPrefix("        ") })
    }

    @Test func wideCharactersTakeTwoColumns() {
        #expect(Layout(width: 24).paragraph(String(repeating: "漢", count: 13)).map(\.text.count) == [12, 1])
    }

    @Test(arguments: [("ệ", 24), ("€", 24), ("ｱ", 24), ("한", 12), ("🌱", 12)])
    func eachCharacterTakesItsOwnWidth(character: String, inALine: Int) {
        #expect(Layout(width: 24).paragraph(String(repeating: character, count: 30))[0].text.count == inALine)
    }

    @Test func aFailureListsItsCausesOneToALine() {
        let failure = Failure(.malformed, "2 rows are wrong:\nline 3\nline 5", next: "Correct them")
        #expect(failure.lines.map(\.text) == ["error: 2 rows are wrong:", "  line 3", "  line 5.", "Correct them."])
    }

    @Test func tablesLineUp() {
        let lines = Layout(width: 80).table(["Name", "N"], [["savings", "1"], ["a", ""]])
        #expect(lines.map(\.text) == ["Name     N", "savings  1", "a"])
    }
}
