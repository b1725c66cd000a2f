import Envelope
import Ethereum
import Failures
import Platform
import Review
import Terminal

// A plain payment takes a short row, under a heading with what it shares. Anything else is shown in full.
extension BatchReview {
    private struct Heading: Equatable {
        let from: Address?
        let chainID: ChainID?
        let kind: Transaction.Kind
    }

    /// An entry is what one `FeeBumpGroup` shows, independent of the entries before it.
    private enum Entry {
        case full([Line])
        case plain(Heading, ChainAsset, row: [Line], details: [Line])
    }

    func rows(in layout: Layout) -> [Line] {
        var lines: [Line] = []
        var heading: Heading?
        var tokensShown: Set<ChainAsset> = []
        for entry in Parallel.map(nonceGroups.indices, { entries(at: $0, in: layout) }).joined() {
            switch entry {
            case .full(let text):
                lines += [""] + text
                heading = nil
            case .plain(let shared, let asset, let row, let details):
                if shared != heading { lines += [""] + self.lines(of: shared, in: layout) }
                heading = shared
                lines += row
                if let token = asset.id.contract, directory.denomination(of: asset) != nil {
                    let isFirstUse = tokensShown.insert(asset).inserted
                    if isFirstUse || directory.isAmbiguous(asset) {
                        lines += layout.row("token contract \(token)", indent: 4)
                    }
                }
                lines += details
            }
        }
        return Array(lines.dropFirst())
    }

    private func entries(at place: Int, in layout: Layout) -> [Entry] {
        FeeBumpGroup.all(in: nonceGroups[place].map { reviews[$0] }).enumerated().map { rank, group in
            let number: String = rank == 0 ? "#\(place + 1)" : "#\(place + 1), or else:"
            guard let (transaction, transfer) = group.first.plainPayment else {
                let (summary, fields) = group.text(directory: directory)
                return .full(layout.paragraph("\(number) \(summary)", style: .strong) + layout.fields(fields))
            }
            let asset = ChainAsset(chainID: transaction.chainID, id: transfer.asset)
            let amount: String = directory.describe(transfer.amount, of: asset)
            return .plain(
                Heading(from: group.first.request.from, chainID: transaction.chainID, kind: transaction.kind), asset,
                row: layout.row("\(number) \(amount) to \(directory.describe(transfer.recipient))", indent: 0),
                details: details(of: group, transaction).flatMap { layout.row($0, indent: 4) })
        }
    }

    private func lines(of heading: Heading, in layout: Layout) -> [Line] {
        let from: String = heading.from.map(directory.describe) ?? "an account that is not named"
        let text: String = "From \(from), on \(directory.chain(heading.chainID).label), as type \(heading.kind.title):"
        return layout.paragraph(text, style: .strong)
    }

    private func details(of group: FeeBumpGroup, _ transaction: Transaction) -> [String] {
        ["nonce \(transaction.nonce), \(transaction.price)"]
            + group.alternatives.map { "\($0.label.lowercased()): \($0.value)" }
            + group.first.request.claims.fields.map { "\($0.label.lowercased()): \($0.value)" }
    }
}

extension Review {
    /// This is nil if a short row would leave out anything that is signed.
    fileprivate var plainPayment: (Transaction, Transfer)? {
        guard let transaction = request.payload.transaction, transaction.accessList.isEmpty,
            transaction.authorizations.isEmpty, !isCancel, let transfer = Transfer(transaction.call)
        else { return nil }
        return (transaction, transfer)
    }
}

extension Layout {
    /// Works like `paragraph`, but is quick for the short plain text of most rows, and indents later lines further.
    func row(_ text: String, indent: Int) -> [Line] {
        let margin = String(repeating: " ", count: indent)
        if case let line = Line(margin + text), line.text.utf8.count <= width { return [line] }
        let wrapped: [Line] = Layout(width: width - indent - 4).paragraph(text)
        return wrapped.enumerated().map { Line(margin + ($0 == 0 ? "" : "    ") + $1.text) }
    }
}
