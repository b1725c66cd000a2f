import Accounts
import Codecs
import Ethereum
import Failures
import Review

/// An auditor's text, some holdings, and the signatures that show control of them. Every signature in it is checked.
package struct Proof: Equatable, Sendable {
    package enum Status: String, CaseIterable, JSONReadable, Sendable {
        /// The address's key has signed, or enough of its stated owners.
        case signed
        case unsigned
        /// The address is unsigned, and the watcher knows of no signer that has its key.
        case watchOnly = "watch-only"
    }

    package struct Total: Equatable {
        package let asset: AssetInfo
        package let signed: UInt256
        package let unsigned: UInt256
    }

    package let holdings: StatedHoldings
    package let challenge: ProofChallenge
    /// The signatures by address, and then by signer.
    private var signatures: [Address: [Address: Signature]] = [:]
    var watchOnly: Set<Address> = []

    init(text: String, holdings: StatedHoldings) throws {
        self.holdings = holdings
        challenge = try ProofChallenge(
            text: text, chainID: holdings.chainID, blockNumber: holdings.block.number, blockHash: holdings.block.hash,
            holdings: holdings.digest)
    }

    /// The id that people type.
    package var id: String { challenge.id }

    package var isComplete: Bool { holdings.holders.allSatisfy { status(of: $0) == .signed } }
    package var hasSignatures: Bool { !signatures.isEmpty }

    package func signedBy(_ holder: StatedHoldings.Holder) -> [Address] {
        holder.signers.filter { signature(of: holder, by: $0) != nil }
    }

    package func status(of holder: StatedHoldings.Holder) -> Status {
        if signedBy(holder).count >= holder.threshold { return .signed }
        return watchOnly.contains(holder.address) ? .watchOnly : .unsigned
    }

    /// What is signed for is kept apart from what is only stated.
    package func totals() throws -> [Total] {
        let signed = holdings.holders.filter { status(of: $0) == .signed }
        let unsigned = holdings.holders.filter { status(of: $0) != .signed }
        return try holdings.assets.enumerated().map { index, asset in
            Total(
                asset: asset, signed: try signed.reduce(0) { try $0.plus($1.balances[index]) },
                unsigned: try unsigned.reduce(0) { try $0.plus($1.balances[index]) })
        }
    }

    /// The messages that could still bring an address nearer to its threshold.
    var openMessages: [ProofMessage] {
        holdings.holders.filter { status(of: $0) != .signed }.flatMap { holder in
            holder.signers.filter { signature(of: holder, by: $0) == nil }.map { message(of: holder, by: $0) }
        }
    }

    func message(of holder: StatedHoldings.Holder, by signer: Address) -> ProofMessage {
        ProofMessage(challenge, address: holder.address, signer: signer)
    }

    func signature(of holder: StatedHoldings.Holder, by signer: Address) -> Signature? {
        signatures[holder.address]?[signer]
    }

    mutating func add(_ signature: Signature, of holder: StatedHoldings.Holder, by signer: Address) throws {
        guard holder.signers.contains(signer) else {
            throw Failure.editedProof("\(signer) is neither \(holder.address) nor one of its stated owners")
        }
        guard signature.signer(of: message(of: holder, by: signer).signingHash) == signer else {
            throw Failure(
                .wrongSignature, "the signature for \(holder.address) is not one that \(signer) made over its message",
                next: Failure.editedProofRemedy)
        }
        guard signatures[holder.address, default: [:]].updateValue(signature, forKey: signer) == nil else {
            throw Failure.editedProof("\(signer) signs twice for \(holder.address)")
        }
    }
}

extension ProofChallenge {
    package var id: String {
        let words: String = lines(address: "", signer: "").joined(separator: "\n")
        return Bytes(Hash(keccak: Bytes(words.utf8)).bytes[..<4]).hex
    }
}

extension Failure {
    static let editedProofRemedy: Remedy = "Do not rely on this file. Ask for it again, as it was exported"

    static func editedProof(_ cause: String) -> Failure { Failure(.mismatch, cause, next: editedProofRemedy) }
}
