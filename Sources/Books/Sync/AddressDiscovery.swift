import Accounts
import Codecs
import Envelope
import Ethereum
import Failures
import Node

/// Finds a wallet's further addresses that are in use.
package struct AddressDiscovery: SessionClient {
    package let session: ChainSession

    package init(_ session: ChainSession) { self.session = session }

    /// BIP-44's figure.
    package static let defaultGap: UInt32 = 20

    /// Watches a wallet's further addresses up to the last that is in use, which `gap` unused ones follow. An address
    /// is in use if it has sent something, or holds the coin or a known token. Returns the new accounts.
    package func findUsedAddresses(of wallet: Wallet, gap: UInt32 = defaultGap, at head: UInt64? = nil) throws
        -> [Account]
    {
        let known = UInt32(wallet.accounts.count)
        let capacity = UInt32(wallet.pairing.capacity ?? Limit.requests.maximum)
        guard known < capacity else { return [] }
        let block: UInt64 = try head ?? node.ask(.head).number
        var (count, searched): (UInt32, UInt32) = (known, known)
        while case let end = min(count + gap, capacity), searched < end {
            let addresses: [Address] = try wallet.pairing.accounts(at: searched..<end).map(\.address)
            let used: Set<Address> = try used(among: addresses, at: block)
            if let last = addresses.lastIndex(where: used.contains) { count = searched + UInt32(last) + 1 }
            searched = end
        }
        guard count > known else { return [] }
        return try store.database.transaction {
            try WalletTable(store).watch(known..<count, of: wallet.pairing, named: wallet.name)
            let found = Array(try WalletTable(store).wallet(named: wallet.name).accounts.dropFirst(Int(known)))
            for account in found {
                try WatchStartTable(books).backdate(account.address, to: wallet.accounts[0].address)
            }
            return found
        }
    }

    private func used(among addresses: [Address], at block: UInt64) throws -> Set<Address> {
        // Some tokens show a balance for every address, and would make the search endless. An address that nobody
        // has tells which.
        let nobody = Address(lastBytesOf: Hash(keccak: addresses.flatMap(\.bytes)))
        let holdings = BalanceKey.all(of: addresses + [nobody], in: try TokenTable(store).currencies(on: network))
        let held: [BalanceKey] = try BalanceReader(session).read(holdings, at: block).amounts.filter { $1 > 0 }.map(
            \.key)
        let everywhere: Set<AssetID> = Set(held.filter { $0.address == nobody }.map(\.asset))
        let senders: [Address] = try nonceCounts(of: addresses, at: block).filter { $1 > 0 }.map(\.key)
        return Set(senders + held.filter { !everywhere.contains($0.asset) }.map(\.address))
    }

    private func nonceCounts(of addresses: [Address], at block: UInt64) throws -> [Address: UInt64] {
        let counts: [UInt64] = try session.ask(
            each: addresses.map { .transactionCount(of: $0, at: .number(block)) }, doing: "Reading nonces")
        return Dictionary(keepingFirst: zip(addresses, counts))
    }
}
