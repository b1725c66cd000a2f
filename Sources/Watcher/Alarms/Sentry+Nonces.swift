import Codecs
import Envelope
import Ethereum
import Node

// Checks on the accounts' own nonces. They catch what no list of transactions shows: an explorer's omissions, and
// EIP-7702 authorizations, which use a nonce inside somebody else's transaction.
extension Sentry {
    /// One alarm tells of the rest.
    private static let mostNoncesTraced: Int = 100

    /// Every nonce that was used since the last sync must belong to a transaction that we have inspected, or to an
    /// authorization that we drafted.
    func checkNonces(_ counts: [Address: UInt64], in sync: Sync) throws {
        let earlier: [Address: UInt64] = try books.lastCounts()
        for (address, nonces, delegate) in try unseenNonces(from: earlier, to: counts, in: sync) {
            try trace(nonces, of: address, in: sync)
            let used: Range<UInt64> = nonces[0]..<counts[address, default: nonces[0]]
            let rest: [UInt64] = try books.unseenNonces(of: address, in: used, atMost: Self.mostNoncesTraced)
            try judge(rest, of: address, delegate: delegate, at: sync.head)
        }
        try books.save(counts: counts.filter { earlier[$0] != $1 }, at: sync.head.number)
    }

    /// For a node that refuses the logs, perhaps because a thief has flooded a block with them. A nonce for which
    /// nothing was ever drafted needs no further evidence.
    func checkUndraftedNonces(_ counts: [Address: UInt64], in sync: Sync) throws {
        let drafted = Set(try books.store.payments(on: books.chainID).map(\.slot))
        for (address, nonces, delegate) in try unseenNonces(from: books.lastCounts(), to: counts, in: sync) {
            let rest: [UInt64] = nonces.filter { !drafted.contains(Slot(sender: address, nonce: $0)) }
            try judge(rest, of: address, delegate: delegate, at: sync.head)
        }
    }

    /// Contracts are left out: their nonce counts the contracts that they have made.
    private func unseenNonces(from earlier: [Address: UInt64], to counts: [Address: UInt64], in sync: Sync) throws
        -> [(address: Address, nonces: [UInt64], delegate: Address?)]
    {
        try counts.compactMap { address, count in
            guard let first = earlier[address], first < count,
                case let unseen = try books.unseenNonces(of: address, in: first..<count, atMost: Self.mostNoncesTraced),
                !unseen.isEmpty
            else { return nil }
            let node: Node = sync.watcher.node
            let code: Bytes =
                try sync.watcher.ifRemembered { try node.ask(.code(of: address, at: sync.head.number)) }
                ?? node.ask(.code(of: address))
            let delegate: Address? = Self.delegate(in: code)
            return code.isEmpty || delegate != nil ? (address, unseen, delegate) : nil
        }
    }

    /// Looks for the nonces' transactions among those that we sent and by a search, and inspects their blocks.
    private func trace(_ nonces: [UInt64], of address: Address, in sync: Sync) throws {
        let slots: [Slot] = nonces.map { Slot(sender: address, nonce: $0) }
        let ours: [Hash] = try books.store.payments(on: books.chainID).filter { slots.contains($0.slot) }
            .flatMap(\.attempts).compactMap(\.hash)
        let hashes: [Hash] = try ours + sync.watcher.findUsers(of: slots, upTo: sync.head.number).values.map(\.hash)
        let receipts: [Lookup<Receipt>] = try sync.watcher.node.ask(.all(hashes.map { .receipt(of: $0) }))
        for block in receipts.compactMap(\.value?.block).distinct where block <= sync.head.number {
            try sync.reread(block, for: address)
        }
    }

    /// A thief can use the nonce of an authorization that we drafted, so the last must also match the account's code.
    private func judge(_ nonces: [UInt64], of address: Address, delegate: Address?, at head: BlockStamp) throws {
        let drafted: [Authorization] = try books.store.authorizations(of: address, on: books.chainID)
        let foreign: [UInt64] = nonces.filter { nonce in
            !drafted.contains { $0.nonce == nonce && (nonce != nonces.last || $0.address == delegate ?? .zero) }
        }
        guard let nonce = foreign.first else { return }
        let more: String = foreign.count > 1 ? " and later ones" : ""
        let delegation: Address? = foreign.last == nonces.last ? delegate : nil
        let incident = Incident(
            kind: delegation == nil ? .nonceUsed : .delegation, address: address,
            deed: delegation.map { "put itself under the code of \($0)" } ?? "used its nonce \(nonce)\(more)",
            details: ["nonce": nonce, "to": delegation], cause: "nonce \(nonce)")
        try books.raise(incident, block: head.number, time: head.time, hash: nil)
    }

    private static func delegate(in code: Bytes) -> Address? {
        code.starts(with: [0xef, 0x01, 0x00]) ? Address(exactly: Bytes(code.dropFirst(3))) : nil
    }
}

extension Store {
    /// Those that we drafted, and those that a transaction of ours carries.
    fileprivate func authorizations(of address: Address, on chainID: UInt64) throws -> [Authorization] {
        let drafted: [Authorization] = try allMessages().filter { $0.request.from == address }.compactMap {
            if case .authorization(let authorization) = $0.request.payload { authorization } else { nil }
        }
        let carried: [Authorization] = try payments(on: chainID).flatMap(\.transaction.authorizations)
            .filter { $0.authority == address }.map(\.authorization)
        return (drafted + carried).filter { $0.chainID == 0 || $0.chainID.asUInt64 == chainID }
    }
}
