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
                lines += row + contractRow(of: asset, shown: &tokensShown, in: layout) + details
            }
        }
        return Array(lines.dropFirst())
    }

    func row(_ number: String, paying transfer: Transfer, on chainID: ChainID?, in layout: Layout) -> [Line] {
        let amount: String = directory.describe(transfer.amount, of: ChainAsset(chainID: chainID, id: transfer.asset))
        return layout.row("\(number) \(amount) to \(directory.describe(transfer.recipient, on: chainID))", indent: 0)
    }

    /// A known token's contract is shown at its first use, and at every use if its symbol could mean another.
    func contractRow(of asset: ChainAsset, shown: inout Set<ChainAsset>, in layout: Layout) -> [Line] {
        guard let token = asset.id.contract, directory.denomination(of: asset) != nil else { return [] }
        let isFirstUse = shown.insert(asset).inserted
        return isFirstUse || directory.isAmbiguous(asset) ? layout.row("token contract \(token)", indent: 4) : []
    }

    private func entries(at place: Int, in layout: Layout) -> [Entry] {
        FeeBumpGroup.all(in: nonceGroups[place].map { reviews[$0] }).enumerated().map { rank, group in
            let number: String = number(of: group, at: place, rank: rank)
            if let (heading, body) = safeRows(of: group, numberedAfter: "#\(place + 1).", in: layout) {
                return .full(layout.paragraph("\(number) \(heading)", style: .strong) + body)
            }
            guard let (transaction, transfer) = group.first.plainPayment else {
                let (summary, fields) = group.text(directory: directory)
                return .full(layout.paragraph("\(number) \(summary)", style: .strong) + layout.fields(fields))
            }
            let asset = ChainAsset(chainID: transaction.chainID, id: transfer.asset)
            return .plain(
                Heading(from: group.first.request.from, chainID: transaction.chainID, kind: transaction.kind), asset,
                row: row(number, paying: transfer, on: transaction.chainID, in: layout),
                details: details(of: group, transaction).flatMap { layout.row($0, indent: 4) })
        }
    }

    private func lines(of heading: Heading, in layout: Layout) -> [Line] {
        let from: String = heading.from.map(directory.describe) ?? "an account that is not named"
        let text: String = "From \(from), on \(directory.chain(heading.chainID).label), as type \(heading.kind.title):"
        return layout.paragraph(text, style: .strong)
    }

    private func details(of group: FeeBumpGroup, _ transaction: Transaction) -> [String] {
        group.prices(startingWith: transaction)
            + group.first.request.claims.fields.map { "\($0.label.lowercased()): \($0.value)" }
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
