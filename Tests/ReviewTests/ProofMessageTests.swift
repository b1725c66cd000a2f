import Codecs
import Envelope
import Ethereum
import Review
import Testing

struct ProofMessageTests {
    private let key = Address(constant: "0xf39Fd6e51aad88F6F4ce6aB8827279cffFb92266")
    private let safe = Address(constant: "0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAed")

    private func message(_ text: String = "Audit") throws -> ProofMessage {
        let challenge = try ProofChallenge(
            text: text, chainID: 1, blockNumber: 7, blockHash: Hash(word: 1), holdings: Hash(word: 2))
        return ProofMessage(challenge, address: safe, signer: key)
    }

    @Test(arguments: ["x", "Signer: me", "\u{301}é"])
    func readsBack(text: String) throws {
        #expect(try ProofMessage(message(text).bytes) == message(text))
    }

    @Test(arguments: [
        ("version 1", "version 2"), ("approves no", "approves a"), ("Chain: 1", "Chain: 01"), ("Block: 7", "Nonce: 7"),
        ("0xf39Fd6e51aad88F6F4ce6aB8827279cffFb92266", "0xf39fd6e51aad88f6f4ce6ab8827279cfffb92266"),
        ("Audit", "Audit\n"), ("Audit", "Audit\nPay me"), ("0002", "0002\n"),
    ])
    func nothingElsePassesForOne(old: String, new: String) throws {
        #expect(try ProofMessage(Bytes(message().text.replacing(old, with: new).utf8)) == nil)
    }

    @Test func onlyItsOwnSignerIsAskedForIt() throws {
        let payload: Payload = .personalMessage(try message().bytes)
        #expect(try ProofMessage(askedBy: Request(from: key, payload: payload)) == message())
        #expect(ProofMessage(askedBy: Request(from: safe, payload: payload)) == nil)
    }
}
