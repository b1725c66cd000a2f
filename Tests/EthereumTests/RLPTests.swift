import Codecs
import Ethereum
import Failures
import TestSupport
import Testing

struct RLPTests {
    @Test(.needsVectors) func validVectors() throws {
        let vectors = try Vectors.json("rlp/valid.json").members()
        #expect(vectors.count == 28)
        for vector in vectors {
            let bytes = try vector.value.required("out") { try $0.bareHex() }
            let item = try vector.value.required("in", item)
            #expect(item.encoded == bytes, "\(vector.key)")
            #expect(try RLP(parsing: bytes[...]) == item, "\(vector.key)")
        }
    }

    @Test(.needsVectors) func invalidVectors() throws {
        let vectors = try Vectors.json("rlp/invalid.json").members()
        #expect(vectors.count == 26)
        for vector in vectors {
            let bytes = try vector.value.required("out") { try $0.bareHex() }
            expectFailure(.malformed, "\(vector.key)") { try RLP(parsing: bytes[...]) }
        }
    }

    @Test func refusesDeepNesting() {
        let deep = (0..<65).reduce(RLP.bytes([])) { inner, _ in .list([inner]) }
        expectFailure(.limit, mentioning: "64 levels") { try RLP(parsing: deep.encoded[...]) }
    }

    private func item(_ json: JSON) throws -> RLP {
        switch json {
        case .number(let digits): RLP(try UInt256(parsing: digits))
        case .string(let text) where text.hasPrefix("#"): .bytes(bigNumber(text.dropFirst()))
        case .string(let text): .bytes(Bytes(text.utf8))
        default: .list(try json.elements(item))
        }
    }

    /// One vector is a bit wider than a word.
    private func bigNumber(_ digits: Substring) -> Bytes {
        var bytes: Bytes = []
        for digit in digits.utf8 {
            var carry = Int(digit - UInt8(ascii: "0"))
            for index in bytes.indices.reversed() {
                carry += 10 * Int(bytes[index])
                bytes[index] = UInt8(carry % 256)
                carry /= 256
            }
            if carry > 0 { bytes.insert(UInt8(carry), at: 0) }
        }
        return bytes
    }
}
