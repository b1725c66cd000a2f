import Codecs
import Database
import Envelope
import Ethereum
import Review

/// The addresses that a transaction signed by our own key has paid. Logs never add one, since anyone can forge them.
package struct PayeeTable: StoreClient {
    package let store: Store

    package init(_ store: Store) { self.store = store }

    package func remember(payee: Address) throws {
        try database.run("INSERT OR IGNORE INTO payees (ends, address) VALUES (?, ?)", payee.lookalikeKey, payee)
    }

    /// A payee that looks like the address, or nil if the address is a payee itself.
    package func payee(resembling address: Address) throws -> Address? {
        let alike: [Address] = try database.rows("SELECT address FROM payees WHERE ends = ?", address.lookalikeKey) {
            try $0.next()
        }
        return alike.contains(address) ? nil : alike.first
    }

    /// The earlier payees that the recipients could be mistaken for. A review knows payees only through past
    /// requests, so each is given as a payment of nothing.
    func payees(resembling recipients: [Address]) throws -> [PastRequest] {
        try recipients.compactMap(payee(resembling:)).distinct.map { payee in
            PastRequest(
                from: .zero, chainID: nil, nonce: nil, signingHash: Hash(word: 0), intent: Hash(word: 0),
                isCancel: false, transfers: [Transfer(recipient: payee, asset: .coin, amount: 0)], reference: nil)
        }
    }
}
