import Codecs
import Ethereum
import Node

/// Something that a log says an address once received or granted. Only its contract can say whether it still holds.
struct Lead {
    let account: Account
    let kind: TokenEvent.Kind
    let contract: Address
    /// Zero where there is none, as is `item`.
    let spender: Address
    let item: UInt256

    func ask(_ function: ABIFunction, _ arguments: ABIValue..., of other: Address? = nil, at block: UInt64)
        -> Query<Execution<Bytes>>
    {
        .call(Call(to: other ?? contract, data: function.calldata(arguments)), at: .number(block))
    }
}

extension Watcher {
    /// Searches the logs from the chain's start, since an approval outlives any wallet software, and remembers how far
    /// it has come.
    func leads(_ kinds: [TokenEvent.Kind], of accounts: [Account], from first: UInt64?, upTo head: UInt64) throws
        -> [Lead]
    {
        try searchLogs(of: accounts.map(\.address).distinct, from: first, upTo: head)
        let byAddress: [Address: Account] = accounts.byAddress
        let leads: [Lead] = try store.database.rows(
            "SELECT owner, kind, contract, spender, item FROM leads WHERE chain_id = ? ORDER BY rowid", network.chainID
        ) { row in
            try byAddress[row.next() as Address].map {
                Lead(
                    account: $0, kind: try row.next(), contract: try row.next(), spender: try row.next(),
                    item: try row.next())
            }
        }.compactMap { $0 }.filter { kinds.contains($0.kind) }
        try discover(
            Dictionary(keepingFirst: leads.map { ($0.contract, $0.kind != .allowance && $0.kind != .permit2) }))
        return leads
    }

    private func searchLogs(of addresses: [Address], from first: UInt64?, upTo head: UInt64) throws {
        let stored: [Address: Cursor] = try books.cursors(.leads)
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
        let reader = LogReader(node)
        defer { observer.progress(nil) }
        while let (blocks, owners) = cursors.nextStretch(upTo: head, atMost: reader.span) {
            observer.progress("Searching block \(blocks.lowerBound) of \(head)")
            let (logs, last) = try reader.firstLogs(naming: owners, in: blocks)
            try store.database.transaction {
                let watched = Set(owners)
                for event in logs.flatMap({ TokenEvent.all(in: $0.log) }) { try save(event, ifOf: watched) }
                for owner in owners {
                    let start: UInt64 = cursors[owner]?.first ?? 0
                    cursors[owner]?.next = last + 1
                    try books.save(
                        Cursor(first: start, next: max(start, min(last + 1, settled))), of: owner, in: .leads)
                }
            }
        }
    }

    private func save(_ event: TokenEvent, ifOf owners: Set<Address>) throws {
        let (owner, spender): (Address, Address) = event.kind.isMovement ? (event.to, .zero) : (event.from, event.to)
        guard owners.contains(owner), event.amount > 0, event.kind != .transfer, event.kind != .wrapping else { return }
        try store.database.run(
            "INSERT OR IGNORE INTO leads VALUES (?, ?, ?, ?, ?, ?)", network.chainID, owner, event.kind, event.token,
            spender, event.item ?? 0)
    }

    /// A stranger's contract that will not answer must not hide the rest, so it is only warned of.
    func warn(ofSilent contracts: [Address], about what: String) {
        for contract in contracts.distinct { observer.warn("\(contract) would not say \(what), so it is not listed.") }
    }
}
