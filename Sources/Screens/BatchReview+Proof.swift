import Envelope
import Ethereum
import Failures
import Review
import Terminal

extension BatchReview {
    /// Shows the messages of one proof of control as a list of addresses and their common words. The words come last,
    /// so that a long list cannot scroll them away. Gives nil if the batch holds anything else, or any claim.
    func proofScreen(in layout: Layout) -> [Line]? {
        guard reviews.count > 1, let challenge = ProofMessage(askedBy: reviews[0].request)?.challenge else {
            return nil
        }
        let messages: [ProofMessage] = reviews.filter { $0.request.claims == Claims() }.compactMap {
            ProofMessage(askedBy: $0.request)
        }
        // Strings are equal across two spellings of an accent, and signed bytes are not.
        let shareWords: Bool = messages.allSatisfy {
            $0.challenge == challenge && $0.challenge.text.utf8.elementsEqual(challenge.text.utf8)
        }
        guard messages.count == reviews.count, shareWords else { return nil }

        let rows: [Line] = messages.enumerated().flatMap { index, message in
            let row: [Line] = layout.row("#\(index + 1) \(directory.describe(message.signer))", indent: 0)
            guard message.address != message.signer else { return row }
            let safe: String = directory.describe(message.address, on: challenge.chainID)
            return row + layout.row("as an owner of \(safe)", indent: 4)
        }
        let words: [Review.Field] = challenge.lines(address: "(as listed)", signer: "(as listed)").enumerated().map {
            ($0 == 0 ? "Message" : "", "| \($1)")
        }
        let addresses: String = pluralized(Set(messages.map(\.address)).count, "address", "addresses")
        let heading: String = "Prove control of \(addresses) on \(directory.chain(challenge.chainID).label)."
        return sections([
            layout.paragraph(heading, style: .strong), rows, placedFindings(in: layout),
            layout.paragraph("Each of the \(messages.count) signs this personal message:", style: .strong)
                + layout.fields(words),
        ])
    }
}
