import Envelope
import Ethereum
import Failures

extension Inspection {
    /// Claims are shown after the facts. They can raise a finding, and change nothing else.
    func inspectClaims() {
        if keepsText { for (label, value) in request.claims.fields { show(label, value) } }
        guard let claimed = request.claims.token else { return }
        if let truth = contradiction(of: claimed) {
            raise(.claimMismatch, "The request calls its token \(claimed.spelledOut), but \(truth).")
        }
    }

    /// Returns nil if the claim can be true of some asset that leaves.
    private func contradiction(of claimed: Denomination) -> String? {
        let contradictions: [String?] = outflows.map { contradiction(of: claimed, by: $0.asset) }
        let fitsSomeOutflow = contradictions.contains(nil)
        return fitsSomeOutflow ? nil : contradictions.compactMap(\.self).first
    }

    private func contradiction(of claimed: Denomination, by asset: ChainAsset) -> String? {
        guard let known = directory.denomination(of: asset) else {
            guard directory.knowsToken(symbol: claimed.symbol, chainID: chainID) else { return nil }
            return "the token of that name has another contract than \(asset.id.contract ?? .zero)"
        }
        let isUnnamedCoin: Bool = asset.id == .coin && !chain.isBuiltIn
        let isSameName: Bool = isUnnamedCoin || known.symbol.lowercased() == claimed.symbol.lowercased()
        return isSameName && known.decimals == claimed.decimals ? nil : "it is \(known.spelledOut)"
    }
}

extension Claims {
    /// Lists each claim, marked as unverified.
    package var fields: [Review.Field] {
        let all: [(label: String, value: String?)] = [
            ("Title", title?.quoted), ("Origin", origin?.quoted), ("Memo", memo?.quoted),
            ("Reference", reference?.quoted), ("Token", token?.spelledOut), ("Name", payout.name?.quoted),
            ("ENS name", payout.ensName?.quoted),
            ("Price", payout.conversion.map { "\($0.price), at a rate of \($0.rate)" }),
        ]
        return all.compactMap { label, value in value.map { ("\(label) (unverified)", $0) } }
    }
}

extension Denomination {
    fileprivate var spelledOut: String { "\(symbol.quoted) with \(pluralized(decimals, "decimal"))" }
}
