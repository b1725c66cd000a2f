import Codecs
import Envelope
import Ethereum
import Failures

/// What all the signatures of one proof of control have in common.
package struct ProofChallenge: Hashable, Sendable {
    package static let maxTextLength: Int = 500

    package let text: String
    package let chainID: ChainID
    package let blockNumber: UInt64
    package let blockHash: Hash
    /// The digest of the addresses, balances and owners that the proof states.
    package let holdings: Hash

    package init(text: String, chainID: ChainID, blockNumber: UInt64, blockHash: Hash, holdings: Hash) throws {
        try Self.check(text: text)
        self.text = text
        self.chainID = chainID
        self.blockNumber = blockNumber
        self.blockHash = blockHash
        self.holdings = holdings
    }

    /// The text comes from a stranger. As one visible line it can add no field, here or for a site that reads loosely.
    package static func check(text: String) throws {
        func refusal(_ problem: String) -> Failure {
            Failure(.malformed, "the proof's text \(problem)", next: "Ask the auditor for one plain line")
        }

        if text.trimmed.isEmpty { throw refusal("is empty") }
        if text.unicodeScalars.count > maxTextLength { throw refusal("is longer than \(maxTextLength) characters") }
        if !SignIn.all(in: text).isEmpty { throw refusal("reads like a sign-in to a site") }
        if !text.unicodeScalars.allSatisfy(\.isSafeToShow) {
            throw refusal("holds a line break or an invisible character: \(text.quoted)")
        }
    }

    /// The words to sign, with whatever is to stand for the address and the signer.
    package func lines(address: String, signer: String) -> [String] {
        [
            "Proof of control, version 1",
            "This signature approves no transaction, order or login.",
            "Text: \(text)",
            "Address: \(address)",
            "Signer: \(signer)",
            "Chain: \(chainID)",
            "Block: \(blockNumber)",
            "Block hash: \(blockHash)",
            "Holdings: \(holdings)",
        ]
    }
}

/// The personal message by which a key answers a challenge for its own address, or for a Safe that it owns.
///
/// A Safe honours an owner's signature only over an EIP-712 digest, or over a personal message of 32 bytes. This is
/// neither, so it can be no Safe transaction and no ERC-1271 approval.
package struct ProofMessage: Hashable, Sendable {
    package let challenge: ProofChallenge
    package let address: Address
    package let signer: Address

    package init(_ challenge: ProofChallenge, address: Address, signer: Address) {
        self.challenge = challenge
        self.address = address
        self.signer = signer
    }

    /// Gives nil unless the bytes are exactly such a message.
    package init?(_ message: Bytes) {
        let lines: [ArraySlice<UInt8>] = message.split(separator: 0x0a, maxSplits: 9)
        guard lines.count == 9 else { return nil }
        let values: [String] = lines.dropFirst(2).map {
            String(decoding: $0.drop { $0 != UInt8(ascii: ":") }.dropFirst(2), as: UTF8.self)
        }
        guard let address = try? Address(parsing: values[1]), let signer = try? Address(parsing: values[2]),
            let chainID = ChainID(decimal: values[3]), let number = UInt64(decimal: values[4]),
            let challenge = try? ProofChallenge(
                text: values[0], chainID: chainID, blockNumber: number, blockHash: Hash(parsing: values[5]),
                holdings: Hash(parsing: values[6]))
        else { return nil }
        self.init(challenge, address: address, signer: signer)
        guard bytes == message else { return nil }
    }

    /// Gives nil unless the request asks the message's own signer for it.
    package init?(askedBy request: Request) {
        guard case .personalMessage(let bytes) = request.payload else { return nil }
        self.init(bytes)
        guard request.from == signer else { return nil }
    }

    package var lines: [String] { challenge.lines(address: address.description, signer: signer.description) }
    package var text: String { lines.joined(separator: "\n") }
    package var bytes: Bytes { Bytes(text.utf8) }
    package var signingHash: Hash { Hash(personalMessage: bytes) }
}
