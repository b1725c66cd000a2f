import AddressBook
import Codecs
import Database
import Envelope
import Ethereum

/// What a payment settles. Two payments with a debt in common may be the same row, paid twice.
enum Debt: Hashable {
    case exact(Transfer)
    /// A price in a currency is owed whatever the day's rate makes of it, and in whichever asset.
    case priced(Money, to: Address)

    var recipient: Address {
        switch self {
        case .exact(let transfer): transfer.recipient
        case .priced(_, let recipient): recipient
        }
    }

    /// The condition under which a row of `payments` or `safe_rows` settles it.
    var sql: (condition: String, values: [any Storable]) {
        switch self {
        case .exact(let transfer):
            ("recipient = ? AND amount = ? AND token IS ?", [transfer.recipient, transfer.amount, transfer.asset])
        case .priced(let price, let recipient):
            (
                "recipient = ? AND json_extract(claims, '$.conversion.amount') = ? "
                    + "AND json_extract(claims, '$.conversion.currency') = ?",
                [recipient, price.number, price.currency]
            )
        }
    }
}

/// A row, an order or a payment, as far as it says what is owed.
package protocol Settling {
    var transfer: Transfer? { get }
    var claims: Claims { get }
}

extension Settling {
    var price: Money? { claims.payout.conversion?.price }

    /// References that differ only in letter case name one invoice.
    var referenceKey: String? { claims.reference.map(NameRule.key) }

    var pricedDebt: Debt? {
        guard let price, let transfer else { return nil }
        return .priced(price, to: transfer.recipient)
    }

    var debts: [Debt] { [transfer.map(Debt.exact), pricedDebt].compactMap { $0 } }

    /// Whether the two pay one price to one payee in one asset, at whatever rates.
    func hasSamePrice(as other: some Settling) -> Bool {
        price != nil && price == other.price && transfer?.payee == other.transfer?.payee
    }

    func sharesDebt(with other: some Settling) -> Bool { debts.contains(where: other.debts.contains) }
}

extension Transfer {
    /// Who is paid and in what, whatever the amount.
    struct Payee: Hashable {
        let recipient: Address
        let asset: AssetID
    }

    var payee: Payee { Payee(recipient: recipient, asset: asset) }
}
