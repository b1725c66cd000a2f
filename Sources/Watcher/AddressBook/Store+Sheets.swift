import Codecs
import Envelope
import Ethereum
import Review

// Each import is stored whole or not at all, and running it again changes nothing.
extension Store {
    package func importContacts(_ file: Bytes, replacing: Bool) throws -> AddressSheet {
        try database.transaction {
            try AddressSheet(file) { try add(Contact(name: $0.name, address: $0.address), replacing: replacing) }
        }
    }

    package func importWallets(_ file: Bytes, replacing: Bool) throws -> AddressSheet {
        try database.transaction {
            try AddressSheet(file) { entry in
                guard try findWallet(named: entry.name)?.accounts[0].address != entry.address else { return }
                let pairing = Pairing(
                    device: nil, fingerprint: nil, accounts: .list([Pairing.Account(address: entry.address)]))
                try addWallet(named: entry.name, pairing: pairing, count: 1, replacing: replacing)
            }
        }
    }
}
