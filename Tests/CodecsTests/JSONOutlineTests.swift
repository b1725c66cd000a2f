import Codecs
import Failures
import TestSupport
import Testing

private func elements(outlinedIn text: String) throws -> [JSON] {
    let outline = try JSONOutline(parsing: Bytes(text.utf8), arrayAt: "list")
    return try outline.indices.map(outline.element)
}

@Suite struct JSONOutlineTests {
    @Test func readsWhatTheWholeParserReads() throws {
        let text = #"{"a": {"list": [1]}, "list": [ {} ,{"}": "\\", "b": "\"}{", "c": [{"d": {}}, "]"]} ], "z": 1}"#
        let whole = try JSON(parsing: Bytes(text.utf8))
        let rest: JSON = try JSONOutline(parsing: Bytes(text.utf8), arrayAt: "list").rest
        #expect(try .array(elements(outlinedIn: text)) == whole["list"])
        #expect(rest.compact == Bytes(#"{"a":{"list":[1]},"list":[],"z":1}"#.utf8))
    }

    @Test(arguments: [
        #"{"list": [{"a": 1, "a": 2}]}"#, #"{"list": [{}], "list": [{}]}"#, #"{"list": [{} {}]}"#, #"{"list": [{},]}"#,
        #"{"list": [{"a": [}]}"#, #"{"list": [{"a": "\"#, #"{"list": [{}]} x"#, #"{"list": ["#, #"{"list": [1x]}"#,
    ])
    func refusesWhatTheWholeParserRefuses(text: String) {
        #expect(throws: Failure.self) { try JSON(parsing: Bytes(text.utf8)) }
        #expect(throws: Failure.self) { try elements(outlinedIn: text) }
    }

    @Test func countsNestingFromTheOutermostObject() throws {
        func text(depth: Int) -> String {
            let (opening, closing) = (
                String(repeating: "[", count: depth - 3), String(repeating: "]", count: depth - 3)
            )
            return #"{"list": [{"a": \#(opening)\#(closing)}]}"#
        }
        #expect(try elements(outlinedIn: text(depth: Limit.nesting.maximum)).count == 1)
        expectFailure(.limit) { try elements(outlinedIn: text(depth: Limit.nesting.maximum + 1)) }
    }

    @Test func countsTheValuesOfAllElementsTogether() {
        let element: String = #"{"a": [\#(String(repeating: "0,", count: Limit.values.maximum / 2))0]}"#
        let text = Bytes(#"{"list": [\#(element), \#(element)]}"#.utf8)
        expectFailure(.limit) { try JSONOutline(parsing: text, arrayAt: "list") }
    }
}
