import Codecs
import Ethereum
import Testing

struct InlineBytesTests {
    @Test func anAddressKeepsEachByteInItsPlace() throws {
        let bytes = Bytes(0xe1...0xf4)
        let address = try Address(bytes: bytes)
        #expect(address.bytes == bytes)
        #expect(address.word == Bytes(repeating: 0, count: 12) + bytes)
        #expect(address.lookalikeKey == 0xe1e2_f3f4)
        #expect(try Address(lastBytesOf: Hash(bytes: Bytes(0xd5...0xf4))) == address)
    }

    @Test(arguments: 0..<20) func addressesThatDifferInOneByteAreNotEqual(place: Int) throws {
        var bytes = Bytes(repeating: 0, count: 20)
        bytes[place] = 0x80
        #expect(try Address(bytes: bytes) != .zero)
    }

    @Test(arguments: [0, 1, 15, 16, 17, 32]) func aNumberTakesItsBytesFromTheRight(count: Int) {
        let bytes = Bytes((1...32).prefix(count))
        #expect(UInt256(bigEndian: bytes)?.word == Bytes(repeating: 0, count: 32 - count) + bytes)
        #expect(UInt256(bigEndian: bytes) == UInt256(bigEndian: bytes[...]))
    }
}
