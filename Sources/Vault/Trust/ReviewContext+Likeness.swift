import Ethereum
import Review

extension ReviewContext {
    /// Returns a warning if a new address could be mistaken for one that is trusted already.
    func likenessWarning(for address: Address) -> String? {
        let trusted: [Address] =
            contacts.map(\.address) + safes.map(\.address) + contracts.map(\.address)
            + ownAddresses.keys.sorted { $0.description < $1.description }
        guard !trusted.contains(address), let twin = trusted.first(where: { $0.lookalikeKey == address.lookalikeKey })
        else { return nil }
        return "\(address) starts and ends like \(twin), which is trusted here, but is another address."
    }
}
