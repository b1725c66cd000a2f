import Codecs
import Database
import Ethereum
import Node

/// Names the balance of one address in one asset.
package struct BalanceKey: Hashable, Sendable {
    package let address: Address
    /// The token is nil for the coin.
    package let token: Address?

    package init(address: Address, token: Address?) {
        self.address = address
        self.token = token
    }

    /// The token as it is written in a table's primary key, where the coin is an empty string.
    package var tokenKey: String { token?.bytes.prefixedHex ?? "" }

    package static func all(of addresses: [Address], in currencies: [AssetInfo]) -> [BalanceKey] {
        addresses.flatMap { address in currencies.map { BalanceKey(address: address, token: $0.token) } }
    }

    var call: Call {
        guard let token else { return Multicall3.balanceCall(of: address) }
        return Call(to: token, data: ERC20.balanceOf.calldata([.address(address)]))
    }
}

extension BalanceKey {
    /// Reads the columns `address` and `token`.
    package init(_ row: Row) throws {
        address = try row.next()
        token = try row.next { (key: String) in key.isEmpty ? nil : try Address(parsing: key) }
    }
}
