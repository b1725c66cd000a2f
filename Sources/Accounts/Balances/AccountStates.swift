import Codecs
import Ethereum
import Failures
import Node

/// An account's code, as far as the alarm tells one from another.
package struct AccountCode: Equatable {
    package let hash: Hash
    package let isEmpty: Bool
    /// The contract whose code the account runs by EIP-7702.
    package let delegate: Address?

    package init(_ code: Bytes) {
        hash = Hash(keccak: code)
        isEmpty = code.isEmpty
        delegate = code.starts(with: [0xef, 0x01, 0x00]) ? Address(exactly: Bytes(code.dropFirst(3))) : nil
    }

    /// A contract has no key, so its nonce counts no transactions.
    package var isContract: Bool { !isEmpty && delegate == nil }
}

/// The nonces, code and balances of some addresses, all at one block. Every node serves these.
package struct AccountStates {
    package struct Account: Equatable {
        package let nonce: UInt64
        package let code: AccountCode
    }

    package let head: BlockRef
    package let accounts: [Address: Account]
    package let balances: BalanceReading
    /// Why some balances are missing. The rest can be judged all the same.
    package let failure: Failure?
}

/// Reads the nonces, code and balances of many addresses at one block.
package struct AccountStateReader: SessionClient {
    package let session: ChainSession

    package init(_ session: ChainSession) { self.session = session }

    /// This fails only if the nonces cannot be read, so that a broken token cannot hide a stolen key.
    package func states(of addresses: [Address], at head: BlockRef) throws -> AccountStates {
        let accounts: [Address: AccountStates.Account] = try accounts(addresses, at: head.number)
        let keys = BalanceKey.all(of: addresses, in: try TokenTable(store).currencies(on: network))
        var failure: Failure?
        for attempt in [
            { try BalanceReader(session).read(keys, at: head.number) },
            { try readEachAsset(of: keys, at: head.number) },
        ] {
            do {
                let balances: BalanceReading = try attempt()
                let isWhole: Bool = balances.amounts.count == keys.count
                return AccountStates(
                    head: head, accounts: accounts, balances: balances, failure: isWhole ? nil : failure)
            } catch let thrown as Failure where thrown.isAboutServer {
                failure = thrown
            }
        }
        return AccountStates(head: head, accounts: accounts, balances: BalanceReading(), failure: failure)
    }

    package func accounts(_ addresses: [Address], at block: UInt64) throws -> [Address: AccountStates.Account] {
        let queries: [Query<AccountStates.Account>] = addresses.map { address in
            Query<UInt64>.transactionCount(of: address, at: .number(block)).and(.code(of: address, at: block)).map {
                AccountStates.Account(nonce: $0, code: AccountCode($1))
            }
        }
        return Dictionary(keepingFirst: zip(addresses, try session.ask(each: queries, doing: "Reading accounts")))
    }

    /// Reads the coin, and then each token by itself. It stops at a node that no longer answers.
    private func readEachAsset(of keys: [BalanceKey], at block: UInt64) throws -> BalanceReading {
        var all = BalanceReading(
            amounts: try BalanceReader(session).readSingly(keys.filter { $0.asset == .coin }, at: block))
        for (asset, group) in Dictionary(grouping: keys, by: \.asset) where asset != .coin {
            do {
                let amounts: [BalanceKey: UInt256]? = try unlessPruned {
                    try BalanceReader(session).readSingly(group, at: block)
                }
                all.amounts.merge(amounts ?? [:]) { first, _ in first }
            } catch let failure as Failure where failure.isAboutServer {
                break
            }
        }
        return all
    }
}
