import Envelope
import Ethereum
import Review

// Each of these returns a sentence if one rule is broken. None depends on what was signed before.
extension Policy {
    var title: String { holder.map { "policy for \($0.name)" } ?? "policy" }

    func chainBreach(by review: Review) -> String? {
        guard let chains else { return nil }
        let payload: Payload = review.request.payload
        // A text message belongs to no chain. Any other request that names no chain is valid on all of them.
        let isText: Bool = [.personalMessage, .plainMessage].contains(payload.kind) && review.isCountable
        let belongsToNoChain = isText && review.chainID == nil
        var chainIDs: [ChainID?] = belongsToNoChain ? [] : [review.chainID]
        chainIDs += (payload.transaction?.authorizations ?? []).map { $0.authorization.chainID.asChainID }
        let isAllowed: (ChainID?) -> Bool = { id in chains.contains { $0 == id } }
        guard let forbidden = chainIDs.first(where: { !isAllowed($0) }) else { return nil }
        // An authorization writes 0 for every chain.
        return "The \(title) does not allow \(Chain(id: forbidden == 0 ? nil : forbidden).label)."
    }

    func feeBreach(by review: Review) -> String? {
        guard let cap = maxTotalFee, review.fee > cap else { return nil }
        let coin: Denomination = Chain(id: review.chainID).coin
        return "The fee may reach \(coin.format(review.fee)), and the \(title) allows \(coin.format(cap))."
    }

    /// Fees spend no budget, so without this cap a batch of empty transactions could burn any sum.
    func batchFeeBreach(by fees: UInt256, on chainID: ChainID?) -> String? {
        guard let cap = maxBatchFee, fees > cap else { return nil }
        let coin: Denomination = Chain(id: chainID).coin
        return "The fees may reach \(coin.format(fees)) in all, and the \(title) allows \(coin.format(cap))."
    }

    var uncountableBreach: String? {
        restrictsOutflows ? "What this request lets leave cannot be counted, so the \(title) does not allow it." : nil
    }

    /// Anyone can make a token, so a trade for an unknown one can be a payment to its maker.
    var unknownReturnBreach: String? {
        restrictsOutflows ? "This trades for a token that is not known here, so the \(title) does not allow it." : nil
    }

    func recipientBreach(by outflow: Outflow, isTrusted: (Address) -> Bool) -> String? {
        guard recipients != nil else { return nil }
        guard let party = outflow.party else {
            return "The \(title) allows only contacts, and this pays a new contract."
        }
        return isTrusted(party) ? nil : "The \(title) allows only contacts, and \(party) is not one."
    }

    /// `row` counts from 1, and is nil unless the amount is that of one row among several.
    func limitBreach(by amount: UInt256, of asset: ChainAsset, row: Int?) -> String? {
        guard limits != nil, amount > 0 else { return nil }
        guard let limit = limit(on: asset) else {
            let name: String = asset.id.contract.map { "the token \($0)" } ?? "the coin"
            return "The limits of the \(title) do not list \(name) on \(Chain(id: asset.chainID).label)."
        }
        guard let most = limit.perRequest, amount > most else { return nil }
        let unit: Denomination = limit.denomination
        return
            "\(row.map { "Row \($0)" } ?? "This") lets \(unit.format(outflow: amount)) leave, and the \(title) allows "
            + "\(unit.format(most)) a request."
    }
}

extension Denomination {
    /// Protocols write the largest numbers for a whole balance or debt.
    func format(outflow amount: UInt256) -> String {
        amount.fits(bits: 255) ? format(amount) : "any amount of \(symbol)"
    }
}
