import Codecs
import Database
import Ethereum
import Node

/// Names the balance of one address in one asset.
package struct BalanceKey: Hashable, Sendable {
    package let address: Address
    package let asset: AssetID

    package init(address: Address, asset: AssetID) {
        self.address = address
        self.asset = asset
    }

    /// The token as it is written in a table's primary key, where the coin is an empty string.
    package var tokenKey: String { asset.contract?.bytes.prefixedHex ?? "" }

    package static func all(of addresses: [Address], in currencies: [AssetInfo]) -> [BalanceKey] {
        addresses.flatMap { address in currencies.map { BalanceKey(address: address, asset: $0.id) } }
    }

    var call: Call {
        guard case .token(let token) = asset else { return Multicall3.balanceCall(of: address) }
        return Call(to: token, data: ERC20.balanceOf.calldata([.address(address)]))
    }
}

extension BalanceKey {
    /// Reads the columns `address` and `token`.
    package init(_ row: Row) throws {
        address = try row.next()
        asset = try row.next { (key: String) in key.isEmpty ? .coin : .token(try Address(parsing: key)) }
    }
}
