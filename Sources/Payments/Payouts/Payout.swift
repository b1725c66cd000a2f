import Accounts
import Codecs
import Envelope
import Ethereum

/// One row of a payout file.
package struct Payout: Sendable {
    package let line: Int
    package let currency: AssetInfo
    package let payment: Transfer
    /// What the row is known by in its batch.
    package let reference: String
    package var memo: String?
    package var details = PayoutClaims()

    var order: Order {
        var order = Order(paying: payment.amount, of: currency, to: payment.recipient, claims: claims)
        order.place = "line \(line)"
        return order
    }

    var summary: String { payment.summary(in: currency.denomination, price: price) }
}

extension Payout: Settling {
    package var transfer: Transfer? { payment }
    package var claims: Claims { Claims(memo: memo, reference: reference, payout: details) }
}

extension Payout: JSONConvertible {
    package var json: JSON {
        let object: JSON = [
            "line": line, "to": payment.recipient, "token": payment.asset, "amount": payment.amount,
            "symbol": currency.denomination.symbol, "decimals": currency.denomination.decimals, "reference": reference,
            "memo": memo,
        ]
        return object.merging(details.json)
    }
}

extension Transfer {
    func summary(in asset: Denomination, price: Money?) -> String {
        "\(asset.format(amount))\(price.map { " for \($0)" } ?? "") to \(recipient)"
    }
}
