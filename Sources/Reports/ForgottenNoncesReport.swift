import Accounts
import Codecs
import Ethereum
import Payments
import Terminal

extension ForgottenNonces {
    package func lines(_ layout: Layout, asking session: ChainSession) throws -> [Line] {
        let currencies: [AssetInfo] = try TokenTable(session.store).currencies(on: session.network)
        let fields: [(label: String, value: String)] = try RestoreHolds(session).transactions(behind: self).map {
            nonce, found in
            guard let found else { return ("Nonce \(nonce)", "still in the pool, or the node cannot find it") }
            guard !isSafe else {
                return ("Nonce \(nonce)", "executed in \(found.listed.hash). `history` has its payments.")
            }
            let payment: String? = Transfer(found.call).flatMap { transfer in
                currencies.first { $0.id == transfer.asset }
                    .map { "\($0.denomination.format(transfer.amount)) to \(transfer.recipient)" }
            }
            let call: String = found.call.to.map { "a call to \($0)" } ?? "a new contract"
            return ("Nonce \(nonce)", "\(payment ?? call), in \(found.listed.hash)")
        }
        return layout.paragraph("\(address) has used \(text):", style: .strong)
            + layout.fields(fields)
    }
}
