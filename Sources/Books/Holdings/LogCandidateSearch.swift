import Accounts
import Codecs
import Ethereum
import Failures
import Node

/// Searches the logs for approvals and NFTs.
struct LogCandidateSearch: SessionClient {
    let session: ChainSession

    init(_ session: ChainSession) { self.session = session }

    /// Searches the logs from the chain's start, since an approval outlives any wallet software, and remembers how far
    /// it has come.
    func candidates(_ kinds: [TokenEvent.Kind], of accounts: [Account], from first: UInt64?, upTo head: UInt64) throws
        -> [LogCandidate]
    {
        try searchLogs(of: accounts.map(\.address).distinct, from: first, upTo: head)
        let byAddress: [Address: Account] = accounts.byAddress
        let candidates: [LogCandidate] = try store.database.rows(
            "SELECT owner, kind, contract, spender, item FROM leads WHERE chain_id = ? ORDER BY rowid", network.chainID
        ) { row in
            try byAddress[row.next() as Address].map {
                LogCandidate(
                    account: $0, kind: try row.next(), contract: try row.next(), spender: try row.next(),
                    item: try row.next())
            }
        }.compactMap { $0 }.filter { kinds.contains($0.kind) }
        try TokenLookup(session).discover(
            Dictionary(keepingFirst: candidates.map { ($0.contract, $0.kind != .allowance && $0.kind != .permit2) }))
        return candidates
    }

    private func searchLogs(of addresses: [Address], from first: UInt64?, upTo head: UInt64) throws {
        let stored: [Address: Cursor] = try CursorTable(books).cursors(.candidates)
        var cursors: [Address: Cursor] = [:]
        for address in addresses {
            var cursor: Cursor = stored[address] ?? Cursor(first: first ?? 0, next: first ?? 0)
            if let first, first < cursor.first || first > cursor.next { cursor = Cursor(first: first, next: first) }
            cursors[address] = cursor
        }
        if let latest = cursors.values.map(\.first).max(), latest > 0 {
            observer.warn("Blocks before \(latest) were not searched. --from-block 0 searches them.")
        }
        // Recent blocks may yet be replaced, so they are searched each time.
        let settled: UInt64 = head - min(head, network.finalityDepth)
        let reader = try LogReader(session)
        defer { observer.progress(nil) }
        while let (blocks, owners) = cursors.mapValues(\.next).nextStretch(upTo: head) {
            observer.progress("Searching block \(blocks.lowerBound) of \(head)")
            var logs: [PlacedLog] = []
            switch try reader.firstPage(naming: owners, in: blocks) {
            case .served(let found, let last):
                logs = found
                for owner in owners { cursors[owner]?.next = last.number + 1 }
            case .withheld(let last, let reason):
                try reportWithheld(blocks.lowerBound...last, because: reason, head: head)
                for owner in owners { cursors[owner] = Cursor(first: last + 1, next: last + 1) }
            }
            // A search of some contracts only is not remembered, so that another node or a new token gets a whole one.
            let searched: Set<Address> = reader.isByContract ? [] : Set(owners)
            try store.database.transaction {
                let watched = Set(owners)
                for event in logs.flatMap({ TokenEvent.all(in: $0.log) }) { try save(event, ifOf: watched) }
                for (owner, cursor) in cursors where searched.contains(owner) {
                    let next: UInt64 = max(cursor.first, min(cursor.next, settled))
                    try CursorTable(books).save(Cursor(first: cursor.first, next: next), of: owner, in: .candidates)
                }
            }
        }
        guard reader.isByContract else { return }
        observer.warn(
            "The node searches only contracts that we name, so only added tokens and Permit2 are covered, and no NFTs. "
                + "Use another node to see the rest.")
    }

    /// With no logs at all there is nothing to list, and an empty list would be a false comfort.
    private func reportWithheld(_ blocks: ClosedRange<UInt64>, because reason: String, head: UInt64) throws {
        let cause: String = "withholds the logs of blocks \(blocks.lowerBound) to \(blocks.upperBound) (\(reason))"
        guard blocks.upperBound < head else {
            throw Failure(
                .nodeRefused, "the node \(cause)", next: "Use a node that serves logs: see \(command: "network check")")
        }
        observer.warn("The node \(cause), so what began there is not listed. Use another node, with --from-block 0.")
    }

    private func save(_ event: TokenEvent, ifOf owners: Set<Address>) throws {
        let (owner, spender): (Address, Address) = event.kind.isMovement ? (event.to, .zero) : (event.from, event.to)
        guard owners.contains(owner), event.amount > 0, event.kind != .transfer, event.kind != .wrapping else { return }
        try store.database.run(
            """
            INSERT OR IGNORE INTO leads (chain_id, owner, kind, contract, spender, item)
            VALUES (?, ?, ?, ?, ?, ?)
            """, network.chainID, owner, event.kind, event.token,
            spender, event.item ?? 0)
    }

    /// Warns of contracts that gave no answer. An untrusted contract must not be able to hide the others by failing.
    func warn(ofSilent contracts: [Address], about what: String) {
        for contract in contracts.distinct { observer.warn("\(contract) would not say \(what), so it is not listed.") }
    }
}
