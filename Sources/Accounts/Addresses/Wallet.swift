import Envelope
import Ethereum

/// Addresses that are watched under one name.
package struct Wallet: Sendable {
    package let name: String
    package let pairing: Pairing
    package let accounts: [Account]
}

/// One watched address, with what a signer needs to find its key.
package struct Account: Sendable {
    package let wallet: String
    package let index: UInt32
    package let address: Address
    package let keyHint: KeyHint
    /// The maker of the signer that the account was paired from. An address or xpub that was typed in has none.
    package let device: String?

    /// The name that people type for the account, such as `savings` or `savings/3`.
    package var label: String { index == 0 ? wallet : "\(wallet)/\(index)" }
}

extension Pairing {
    /// One address that no signer has vouched for.
    init(watching address: Address) {
        self.init(device: nil, fingerprint: nil, accounts: .list([Pairing.Account(address: address)]))
    }
}
