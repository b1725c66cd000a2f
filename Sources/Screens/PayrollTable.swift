import Envelope
import Ethereum
import Failures
import Platform
import Review
import Terminal

/// Lays out plain payments as aligned lines: number, name, whole address and amount.
struct PayrollTable {
    private struct Cells {
        let number: String
        let name: String
        /// Whether the name is only the request's claim.
        let isClaimed: Bool
        let address: Address
        /// The amount is cut at its decimal point, on which the column is aligned.
        let whole: String
        let rest: String
        let asset: ChainAsset
    }

    private static let addressWidth: Int = 42

    private let layout: Layout
    private let directory: ReviewIndex
    private let cells: [Cells]
    private let indexes: [PayrollRow.Place: Int]
    private let assets: [ChainAsset]
    /// The unit of each of these assets could mean another, so each of its rows shows the contract.
    private let ambiguous: Set<ChainAsset>
    private let widths: (number: Int, name: Int, whole: Int)
    private let fitsWindow: Bool

    init(_ batch: BatchReview, in layout: Layout) {
        let rows: [PayrollRow] = batch.payrollRows
        let directory: ReviewIndex = batch.directory
        let all: [Cells] = Parallel.map(rows) { row in
            let amount: String = directory.grouped(row.transfer.amount, of: row.asset)
            let (whole, rest) = amount.cutAfterWholeUnits
            let known: String? = directory.name(of: row.transfer.recipient, on: row.chainID)
            return Cells(
                number: batch.number(of: row.place),
                name: known ?? row.claims.quotedName ?? "", isClaimed: known == nil,
                address: row.transfer.recipient, whole: whole, rest: rest,
                asset: row.asset)
        }
        func widest(_ cell: (Cells) -> String) -> Int { all.map { cell($0).columns }.max() ?? 0 }

        let assets: [ChainAsset] = rows.map(\.asset).distinct
        let unknown: [ChainAsset] = assets.filter { directory.denomination(of: $0) == nil }
        let (number, whole) = (widest(\.number), widest(\.whole))
        let room: Int = layout.width - (number + 1 + Self.addressWidth + 2 + whole + widest(\.rest))
        self.layout = layout
        self.directory = directory
        self.assets = assets
        cells = all
        indexes = Dictionary(keepingFirst: zip(rows.map(\.place), all.indices))
        ambiguous = Set(assets.filter(directory.isAmbiguous) + (unknown.count > 1 ? unknown : []))
        widths = (number, widest { $0.name.columns + 2 <= room ? $0.name : "" }, whole)
        fitsWindow = room >= 0
    }

    /// Names each token's contract once.
    var tokenFields: [Review.Field] {
        assets.compactMap { asset in
            guard let token = asset.id.contract, !ambiguous.contains(asset) else { return nil }
            let unit: String = directory.denomination(of: asset)?.symbol.escaped ?? "unknown, counted in units"
            return ("Token contract", "\(token) (\(unit))")
        }
    }

    /// Returns nil if no plain payment is at that place.
    func lines(at place: PayrollRow.Place) -> [Line]? {
        guard let row = indexes[place].map({ cells[$0] }) else { return nil }
        let contract: [Line] =
            ambiguous.contains(row.asset)
            ? layout.row("token contract \(row.asset.id.contract ?? .zero)", indent: 4) : []
        guard fitsWindow else {
            let name: String = row.name.isEmpty ? "" : " (\(row.name))"
            return layout.row("\(row.number) \(row.whole)\(row.rest) to \(row.address)\(name)", indent: 0) + contract
        }
        // A name that has no room in its column goes underneath, so that nothing is cut.
        let nameFits: Bool = row.name.columns <= widths.name
        let name: String = (nameFits ? row.name : "").padded(to: widths.name == 0 ? 0 : widths.name + 2)
        let amount: String = String(repeating: " ", count: widths.whole - row.whole.columns) + row.whole + row.rest
        return [Line("\(row.number.padded(to: widths.number)) \(name)\(row.address)  \(amount)")]
            + (nameFits ? [] : layout.row("\(row.isClaimed ? "name (unverified):" : "to") \(row.name)", indent: 4))
            + contract
    }
}

extension ReviewIndex {
    /// Returns text such as `12,500.5 USDC`, or `5,000 units` for an unknown token.
    func grouped(_ amount: UInt256, of asset: ChainAsset) -> String {
        let text: String = denomination(of: asset)?.format(amount) ?? "\(amount) units"
        let (whole, rest) = text.cutAfterWholeUnits
        var digits = [UInt8](whole.utf8)
        for place in stride(from: digits.count - 3, to: 0, by: -3) { digits.insert(UInt8(ascii: ","), at: place) }
        return String(decoding: digits, as: UTF8.self) + rest
    }
}

extension String {
    /// Cuts an amount before its point, or else before its unit.
    fileprivate var cutAfterWholeUnits: (whole: String, rest: String) {
        let cut: Index = utf8.firstIndex { $0 == UInt8(ascii: ".") || $0 == UInt8(ascii: " ") } ?? endIndex
        return (String(self[..<cut]), String(self[cut...]))
    }
}

extension PayoutClaims {
    /// The quotes mark the name as a claim. One that holds an address could pose as the recipient, and is left out.
    var quotedName: String? {
        guard let claimed = name ?? ensName else { return nil }
        return claimed.split { !$0.isHexDigit }.contains { $0.count >= 20 } ? nil : claimed.quoted
    }
}
