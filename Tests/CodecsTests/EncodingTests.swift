import Codecs
import Failures
import TestSupport
import Testing

@Suite struct EncodingTests {
    @Test func hexGoesBothWays() {
        #expect(Hex.decode(prefixed: "0X00aBff") == [0, 0xab, 0xff])
        #expect(Bytes([0, 0xab, 0xff]).prefixedHex == "0x00abff")
        #expect(Hex.decode(prefixed: "0x") == [])
    }

    @Test(arguments: ["00", "0x0", "0x0g", "0x 00", "0x0x00", "0x٠٠"]) func hexRefuses(text: String) {
        #expect(Hex.decode(prefixed: text) == nil)
    }

    @Test func base58KeepsLeadingZeros() {
        #expect(Base58.encode([0, 0, 0x28, 0x7f, 0xb4, 0xcd]) == "11233QC4")
        #expect(Base58.decode("11233QC4") == [0, 0, 0x28, 0x7f, 0xb4, 0xcd])
        #expect(Base58.decode("11233QC0") == nil)
    }

    @Test func uuidsGoBothWays() throws {
        let text = "5c1f0a52-7d0e-4b0c-9a57-0d6f6c1f3b11"
        #expect(try UUID(parsing: text.uppercased()).description == text)
        #expect(UUID(version: 8, material: Bytes(repeating: 0xff, count: 32)).bytes[6...8] == [0x8f, 0xff, 0xbf])
        expectFailure(.malformed) { try UUID(parsing: "5c1f0a527-d0e-4b0c-9a57-0d6f6c1f3b11") }
    }

    @Test func timestampsEndWithTheYear9999() {
        #expect(Timestamp.text(951_827_696) == "2000-02-29T12:34:56Z")
        #expect(Timestamp.text(253_402_300_799) == "9999-12-31T23:59:59Z")
        #expect(Timestamp.text(.max) == nil)
    }

    @Test func zlibGivesExactlyTheStatedSize() throws {
        let bytes = Bytes(repeating: 7, count: 1000)
        let stream = try Zlib.compress(bytes)
        #expect(try Zlib.decompress(stream, size: 1000) == bytes)
        for size: UInt64 in [0, 999, 1001] { expectFailure(.malformed) { try Zlib.decompress(stream, size: size) } }
        expectFailure(.malformed) { try Zlib.decompress(stream + [0], size: 1000) }
        expectFailure(.limit) { try Zlib.decompress(stream, size: .max) }
    }

    @Test(arguments: ["6162c3a9", "efbbbf6162c3a9", "fffe61006200e900", "feff0061006200e9", "61006200e900", "6162e9"])
    func textIsReadInAnyEncodingThatEditorsSave(hex: String) throws {
        #expect(try TextFile.text(from: #require(Hex.decode(hex))) == "abé")
    }

    @Test(arguments: ["fffe610062", "fffe00d8"]) func damagedUTF16IsRefused(hex: String) {
        expectFailure(.malformed, mentioning: "UTF-16") { try TextFile.text(from: #require(Hex.decode(hex))) }
    }
}
