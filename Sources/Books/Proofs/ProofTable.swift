import Accounts
import Codecs
import Database
import Envelope
import Ethereum
import Failures
import Payments
import Review

/// The proofs that were requested. Their signatures are those of ordinary messages, and are joined on reading.
package struct ProofTable: StoreClient {
    package let store: Store

    package init(_ store: Store) { self.store = store }

    /// The proofs from the oldest to the latest.
    package func proofs() throws -> [Proof] { try unsignedProofs().map(signed) }

    /// The proof with this id, or else the latest.
    package func proof(_ id: String?) throws -> Proof {
        guard let proof = try unsignedProofs().last(where: { id == nil || $0.id == id?.lowercased() }) else {
            guard let id else {
                throw Failure(.notFound, "there is no proof", next: "Start one with \(watcher: "proof request")")
            }
            throw Failure(.notFound, "there is no proof \(id.quoted)", next: "See \(watcher: "proof list")")
        }
        return try signed(proof)
    }

    /// Removes the proof, and gives up its messages that wait for a signature.
    package func discard(_ proof: Proof) throws {
        try database.transaction {
            let waiting: [Message] = try MessageTable(store).unsignedMessages().filter {
                ProofMessage(askedBy: $0.request)?.challenge == proof.challenge
            }
            try MessageTable(store).discard(waiting)
            try database.run("DELETE FROM proofs WHERE id = ?", proof.id)
        }
    }

    /// The latest proof that `matches`, which is asked before any signature is read.
    func latest(where matches: (Proof) -> Bool) throws -> Proof? {
        try unsignedProofs().last(where: matches).map(signed)
    }

    func save(_ proof: Proof) throws {
        let unsigned = try Proof(text: proof.challenge.text, holdings: proof.holdings)
        try database.run("INSERT OR REPLACE INTO proofs (id, content) VALUES (?, ?)", proof.id, unsigned.json)
    }

    /// The proof with the signatures that have come in.
    func signed(_ unsigned: Proof) throws -> Proof {
        var proof: Proof = unsigned
        for holder in proof.holdings.holders {
            for signer in holder.signers {
                let hash: Hash = proof.message(of: holder, by: signer).signingHash
                let id: UUID = Request.derivedID(from: signer, signingHash: hash)
                guard let signature = try MessageTable(store).messages(withIDStarting: id.description).first?.signature
                else { continue }
                try proof.add(signature, of: holder, by: signer)
            }
            if holder.safe == nil, try !AccountTable(store).accounts(at: holder.address).contains(where: \.isPaired) {
                proof.watchOnly.insert(holder.address)
            }
        }
        return proof
    }

    private func unsignedProofs() throws -> [Proof] {
        try database.rows("SELECT content FROM proofs ORDER BY rowid") { try $0.next(Proof.init(json:)) }
    }
}

extension Account {
    /// Whether a signer is known to have the key. An address that was typed in may be anybody's.
    var isPaired: Bool { device != nil || keyHint.path != nil }
}
