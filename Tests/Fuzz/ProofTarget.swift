import Books
import Codecs
import Reports
import Review
import Terminal

/// The input is a message that a signer may be asked for, and then a proof's file.
func fuzzProof(_ input: Bytes) throws {
    if let message = ProofMessage(input) {
        try require("a proof's message has one spelling") { message.bytes == input }
    }
    let proof = try Proof(json: JSON(parsing: TextFile.utf8(from: input)))
    try require("a proof reads back") { try Proof(json: proof.json) == proof }
    _ = proof.holdings.notes
    _ = try ProofReport(proof).lines(in: Layout(width: 80))
}
