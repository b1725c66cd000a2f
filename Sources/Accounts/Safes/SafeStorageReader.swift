import Codecs
import Ethereum
import Failures
import Node

/// Reads Safes from their storage alone, for the alarm. `Query.safeState` would not do: a node may refuse a call, and a
/// Safe that was taken over answers as it likes. The price is a request for each owner or module that is new.
package struct SafeStorageReader: SessionClient {
    /// Each entry that the last baseline lacks costs a request, and a thief can make a list of any length.
    private static let maxNewEntries: Int = 100

    package let session: ChainSession

    package init(_ session: ChainSession) { self.session = session }

    /// Reads those of the accounts that are watched as Safes. While their lists are unchanged, that is one batch.
    package func states(among accounts: AccountStates) throws -> SafeStates {
        let safes: [Safe] = try SafeTable(store).safes(on: network.chainID).filter {
            accounts.accounts[$0.address] != nil
        }
        let watched: [Address: Safe] = Dictionary(keepingFirst: safes.map { ($0.address, $0) })
        let deployed: [Address] = watched.keys.filter { accounts.accounts[$0]?.code.isEmpty == false }
        do {
            return SafeStates(
                watched: watched, states: try states(of: deployed, at: accounts.head.number), failure: nil)
        } catch let failure as Failure where failure.isAboutServer {
            return SafeStates(watched: watched, states: [:], failure: failure)
        }
    }

    package func states(of safes: [Address], at block: UInt64) throws -> [Address: SafeState] {
        let queries: [Query<[Hash: UInt256]>] = try safes.map { safe in
            let slots: [Hash] = try expectedSlots(of: safe, at: block)
            return Query<[UInt256]>.all(slots.map { .storage($0, of: safe, at: .number(block)) }).map {
                Dictionary(keepingFirst: zip(slots, $0))
            }
        }
        let read: [[Hash: UInt256]] = try session.ask(each: queries, doing: "Reading Safes")
        return Dictionary(keepingFirst: try zip(safes, read).map { ($0, try state(of: $0, at: block, in: $1)) })
    }

    private func expectedSlots(of safe: Address, at block: UInt64) throws -> [Hash] {
        let last: SafeState? = try SafeBaselineTable(store, on: network.chainID).baseline(of: safe, upTo: block)?.state
        let owners: [Address] = [SafeStorage.sentinel] + (last?.owners ?? [])
        let modules: [Address] = [SafeStorage.sentinel] + (last?.modules ?? [])
        return SafeStorage.fixedSlots + owners.map(SafeStorage.List.owners.slot(after:))
            + modules.map(SafeStorage.List.modules.slot(after:))
    }

    private func state(of safe: Address, at block: UInt64, in words: [Hash: UInt256]) throws -> SafeState {
        func entries(of list: SafeStorage.List) throws -> [Address] {
            var entries: [Address] = []
            while entries.count < words.count + Self.maxNewEntries {
                let slot: Hash = list.slot(after: entries.last ?? SafeStorage.sentinel)
                let word: UInt256 = try words[slot] ?? node.ask(.storage(slot, of: safe, at: .number(block)))
                let next = Address(lastBytesOf: Hash(word: word))
                guard next != .zero, next != SafeStorage.sentinel, !entries.contains(next) else { break }
                entries.append(next)
            }
            return entries
        }

        return SafeState(
            words: SafeStorage.fixedSlots.map { words[$0] ?? 0 }, owners: try entries(of: .owners),
            modules: try entries(of: .modules))
    }
}
