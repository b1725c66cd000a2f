import Accounts
import Books
import Codecs
import Ethereum
import Failures
import Review
import Terminal

/// What a proof shows: each address with its signatures, and the totals that are signed for.
package struct ProofReport {
    private let proof: Proof
    private var holdings: StatedHoldings { proof.holdings }

    package init(_ proof: Proof) { self.proof = proof }

    package func json() throws -> JSON {
        let addresses: [JSON] = holdings.holders.map {
            [
                "address": $0.address, "status": proof.status(of: $0).rawValue, "isSafe": $0.safe != nil,
                "threshold": $0.threshold, "signedBy": proof.signedBy($0),
            ]
        }
        let totals: [JSON] = try proof.totals().map {
            [
                "token": $0.asset.id, "symbol": $0.asset.denomination.symbol,
                "decimals": $0.asset.denomination.decimals,
                "signed": $0.signed, "unsigned": $0.unsigned,
            ]
        }
        return [
            "id": proof.id, "text": proof.challenge.text, "chainId": holdings.chainID, "block": holdings.block.number,
            "blockHash": holdings.block.hash, "complete": proof.isComplete, "addresses": addresses, "totals": totals,
        ]
    }

    package func lines(in layout: Layout) throws -> [Line] {
        let time: String = Timestamp.text(holdings.block.time) ?? "an impossible time"
        let fields: [(label: String, value: String)] = [
            ("Text", proof.challenge.text), ("Network", Chain(id: holdings.chainID).label),
            ("Block", "\(holdings.block.number), at \(time)"), ("Block hash", holdings.block.hash.description),
        ]
        let addresses: [[String]] = holdings.holders.map { [$0.address.description, status(of: $0)] }
        let totals: [[String]] = try proof.totals().map {
            [$0.asset.denomination.format($0.signed), $0.asset.denomination.format($0.unsigned), $0.asset.id.label]
        }
        return layout.paragraph("Proof \(proof.id): \(progress).", style: .strong) + layout.fields(fields) + [""]
            + layout.table(["Address", "Status"], addresses) + [""]
            + layout.table(["Signed for", "Not signed for", "Asset"], totals)
    }

    /// Reads like `2 of 3 addresses signed for`.
    package var progress: String {
        let signed: Int = holdings.holders.count { proof.status(of: $0) == .signed }
        return "\(signed) of \(pluralized(holdings.holders.count, "address", "addresses")) signed for"
    }

    /// Says what a verification has and has not established.
    package func scope(checkedByNode: Bool, in layout: Layout) -> [Line] {
        let hasSafes: Bool = holdings.holders.contains { $0.safe != nil }
        let facts: String =
            hasSafes ? "the block, the balances, and the Safes' owners and thresholds" : "the block and the balances"
        let signatures: String =
            "Checked: each signature, and that the text and the figures are those that were signed."
        guard !checkedByNode else { return layout.paragraph("\(signatures) The node agrees on \(facts).") }
        let consequence: String = hasSafes ? ", and a Safe may be somebody else's" : ""
        return layout.paragraph(signatures)
            + layout.paragraph(
                "Not checked: \(facts). They are only what the signers say\(consequence). Add --rpc URL to ask a node.",
                style: .warning)
    }

    private func status(of holder: StatedHoldings.Holder) -> String {
        let status: Proof.Status = proof.status(of: holder)
        guard let safe = holder.safe else { return status.rawValue }
        let signed: Int = proof.signedBy(holder).count
        return "\(status.rawValue): \(safe.threshold)-of-\(safe.owners.count) Safe, \(pluralized(signed, "signature"))"
    }
}
