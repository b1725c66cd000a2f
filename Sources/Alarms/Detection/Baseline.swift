import Accounts
import Books
import Codecs
import Ethereum
import Failures
import Node

/// What the alarm last knew of each account and balance.
struct Baseline {
    struct Account {
        /// Every change up to this block has been judged.
        let block: UInt64
        /// Each is nil where it was never read and the node has forgotten it.
        var nonce: UInt64?
        var codeHash: Hash?
    }

    struct Balance {
        /// The block at which the chain gave this amount.
        let block: UInt64
        let amount: UInt256
    }

    private(set) var accounts: [Address: Account] = [:]
    private(set) var balances: [BalanceKey: Balance] = [:]
    /// Accounts as they were when their watch began, which were read only now.
    private(set) var openings: [UInt64: [Address: AccountStates.Account]] = [:]

    /// `trusted` is the newest block of which what we stored still holds.
    init(for states: AccountStates, starts: [Address: UInt64], trusted: UInt64, asking session: ChainSession) throws {
        let books: Books = Books(session)
        let lastCheck: UInt64 = try AlarmTable(session.store).lastCheck(on: books.chainID)?.block ?? 0
        for address in states.accounts.keys {
            let start: UInt64 = min(starts[address] ?? trusted, trusted)
            let nonce: UInt64? = try AccountStateTable(books).nextNonce(of: address, before: trusted + 1)
            accounts[address] = Account(
                block: nonce == nil ? start : max(start, min(lastCheck, trusted)), nonce: nonce,
                codeHash: try AccountStateTable(books).codeHash(of: address, before: trusted + 1))
        }
        for holding in states.balances.amounts.keys {
            guard let last = try CheckpointTable(books).checkpoint(of: holding, before: trusted + 1),
                last.block >= starts[holding.address] ?? .max
            else { continue }
            balances[holding] = Balance(block: last.block, amount: last.amount)
        }
        try readMissingAccounts(asking: session)
        try readMissingBalances(of: states, asking: session)
    }

    /// The last block in which the balance is known not to have fallen unnoticed. It is stored only when it changes.
    func lastChecked(_ key: BalanceKey) -> UInt64 { max(balances[key]?.block ?? 0, accounts[key.address]?.block ?? 0) }

    private mutating func readMissingAccounts(asking session: ChainSession) throws {
        for (block, group) in Dictionary(grouping: accounts.filter { $1.nonce == nil }, by: \.value.block) {
            guard
                let read = try unlessServerFails({
                    try AccountStateReader(session).accounts(group.map(\.key), at: block)
                })
            else {
                session.observer.warn(
                    "The node does not give the state of block \(block), where the watch on \(group[0].key) began. "
                        + "A delegation that was set between then and now raises no alarm.")
                continue
            }
            openings[block] = read
            for (address, account) in read {
                accounts[address] = Account(block: block, nonce: account.nonce, codeHash: account.code.hash)
            }
        }
    }

    /// A balance that the node does not give has no baseline this once. Its logs are still read.
    private mutating func readMissingBalances(of states: AccountStates, asking session: ChainSession) throws {
        let missing: [BalanceKey] = states.balances.amounts.keys.filter { balances[$0] == nil }
        let byBlock: [UInt64: [BalanceKey]] = Dictionary(grouping: missing) { accounts[$0.address]?.block ?? 0 }
        for (block, holdings) in byBlock where block < states.head.number {
            let reading: BalanceReading? = try unlessServerFails {
                try BalanceReader(session).read(holdings, at: block)
            }
            for (holding, amount) in reading?.amounts ?? [:] {
                balances[holding] = Balance(block: block, amount: amount)
            }
        }
    }
}
