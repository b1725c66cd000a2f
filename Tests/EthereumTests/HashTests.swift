import Codecs
import Ethereum
import TestSupport
import Testing

struct HashTests {
    /// The two differ in one padding byte, so this checks the permutation and every way that a block can end.
    @Test func keccakWithSHA3PaddingIsOpenSSLsSHA3() throws {
        var generator = SeededGenerator(seed: 1)
        for count in 0...420 {
            let message = generator.bytes(count: count)
            var digest = Bytes(repeating: 0, count: 32)
            message.withUnsafeBytes { message in
                digest.withUnsafeMutableBytes { Keccak.hash(message, padding: .sha3, into: $0) }
            }
            #expect(digest == (try OpenSSLHash.sha3.hash(message)), "\(count) bytes")
        }
    }

    @Test func hashesNothing() {
        #expect("\(Hash(keccak: ""))" == "0xc5d2460186f7233c927e7db2dcc703c0e500b653ca82273b7bfad8045d85a470")
    }

    /// The values are ERC-8213's.
    @Test func calldataDigestCoversTheLength() throws {
        let payee = try Address(parsing: "0x4675c7e5baafbffbca748158becba61ef3b0a263")
        let call = Transfer(recipient: payee, asset: AssetID(contract: .zero), amount: 1_000_000_000_000_000_000).call
        #expect("\(call.calldataDigest)" == "0x812cee5d9cc7461c04bbcd7b70af9c28b243ac5d74d3453b008b93b7dac69985")
        #expect(
            "\(Call(to: payee).calldataDigest)" == "0x290decd9548b62a8d60345a988386fc84ba6bc95484008f6362f93160ef3e563")
    }

    @Test func personalMessageCountsBytesNotCharacters() {
        let hash = Hash(personalMessage: Bytes("♥".utf8))
        #expect("\(hash)" == "0x1a142bae50749d8d11798d3dba3f77089d9d56bb5b78d3fa7554d30a615cc25b")
    }

    @Test(arguments: [[0x02, 0xf8], [0x0a], [0x7f], Bytes("é".utf8)] as [Bytes])
    func plainMessageIsOnlyPrintableASCII(bytes: Bytes) {
        expectFailure(.malformed, mentioning: "could be a transaction") {
            try PlainMessage(Bytes("hello".utf8) + bytes)
        }
    }
}
