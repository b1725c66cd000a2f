import Codecs
import Envelope
import Ethereum
import Review

// A payee is someone whom a transaction that our own key signed has paid. No log can make one.
extension Store {
    func remember(payee: Address) throws {
        try database.run("INSERT OR IGNORE INTO payees VALUES (?, ?)", payee.ends, payee)
    }

    /// Nil if the address is a payee itself.
    func payee(resembling address: Address) throws -> Address? {
        let alike: [Address] = try database.rows("SELECT address FROM payees WHERE ends = ?", address.ends) {
            try $0.next()
        }
        return alike.contains(address) ? nil : alike.first
    }

    /// Those payees of the history that the requests' recipients could be mistaken for, as a review
    /// knows past payees: each by a payment, here of nothing.
    func payees(resembledIn requests: [Request]) throws -> [Signing] {
        try requests.compactMap { $0.payload.transaction.flatMap { Transfer($0.call) }?.recipient }
            .compactMap(payee(resembling:)).distinct.map { payee in
                Signing(
                    from: .zero, chainID: nil, nonce: nil, signingHash: Hash(word: 0), intent: Hash(word: 0),
                    isCancel: false, transfers: [Transfer(recipient: payee, token: nil, amount: 0)], reference: nil)
            }
    }
}
