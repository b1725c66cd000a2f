import Codecs
import Failures
import TestSupport
import Testing

private func parse(_ hex: String) throws -> CBOR { try CBOR(parsing: #require(Hex.decode(hex))) }

@Suite struct CBORTests {
    /// From RFC 8949, appendix A.
    static let examples: [(String, CBOR)] = [
        ("00", .unsigned(0)), ("17", .unsigned(23)), ("1818", .unsigned(24)), ("1903e8", .unsigned(1000)),
        ("1a000f4240", .unsigned(1_000_000)), ("1bffffffffffffffff", .unsigned(.max)), ("3863", .negative(99)),
        ("4401020304", .bytes([1, 2, 3, 4])), ("62c3bc", .text("ü")), ("f4", .bool(false)), ("f6", .null),
        ("8201820203", .array([.unsigned(1), .array([.unsigned(2), .unsigned(3)])])),
        ("a201020304", .map([3: .unsigned(4), 1: .unsigned(2)])),
        ("c11a514b67b0", .tagged(1, .unsigned(1_363_896_240))),
    ]

    @Test(arguments: examples) func readsAndWritesTheShortestForm(hex: String, item: CBOR) throws {
        #expect(try parse(hex) == item)
        #expect(item.encoded.hex == hex)
    }

    @Test(arguments: examples) func skipsExactlyOneItem(hex: String, item: CBOR) throws {
        var reader = CBORReader(CBOR.array([item, .text("next")]).encoded)
        #expect(try reader.enterArray(skipping: 1) == 2)
        #expect(try reader.item() == .text("next"))
    }

    @Test(arguments: ["", "5bffffffffffffffff00", "9bffffffffffffffff00", "bbffffffffffffffff00", "8201", "c1"])
    func doesNotSkipPastTheEnd(hex: String) throws {
        var reader = CBORReader(try #require(Hex.decode(hex)))
        expectFailure(.malformed, mentioning: "ends too early") { try reader.skip(1) }
    }

    @Test(arguments: [
        ("", "ends too early"), ("0000", "bytes follow"), ("5bffffffffffffffff00", "ends too early"),
        ("9bffffffffffffffff00", "ends too early"), ("9f01ff", "no stated length"), ("f93c00", "float"),
        ("a201010102", "duplicate"), ("a1616101", "whole number"), ("62c328", "UTF-8"),
    ])
    func refuses(hex: String, reason: String) {
        expectFailure(.malformed, mentioning: reason) { try parse(hex) }
    }

    @Test(arguments: ["81", "c1", "a101"]) func limitsNesting(opening: String) {
        expectFailure(.limit) { try parse(String(repeating: opening, count: 65) + "00") }
    }

    @Test func whatItAcceptsOfRandomBytesSurvivesRewriting() throws {
        var random = SeededGenerator(seed: 2)
        let accepted = (0..<5000).compactMap { _ in try? CBOR(parsing: random.bytes(count: random.int(in: 1...4))) }
        #expect(accepted.count > 100)
        for item in accepted { #expect(try CBOR(parsing: item.encoded) == item) }
    }
}
