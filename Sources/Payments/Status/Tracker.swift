import Accounts
import Codecs
import Ethereum
import Node

/// Gathers from the node and the books what `StatusRule` decides on. It changes nothing.
struct Tracker {
    let session: ChainSession
    let view: ChainView
    /// Transactions that the person says used some of the nonces.
    let hints: [Hash]

    /// A transaction with a checked signature that may have used a nonce.
    private struct Candidate {
        let slot: Slot
        let signed: SignedTransaction
        /// The block in which it was seen, if it was.
        var block: UInt64?
    }

    private typealias Inclusion = (signed: SignedTransaction, receipt: Receipt)

    func evidence(for slots: [Slot: [Payment]]) throws -> [Slot: NonceEvidence] {
        let used = try usedEvidence(for: slots.filter { view.isUsed($0.key) })
        let unused = try poolEvidence(for: slots.filter { !view.isUsed($0.key) })
        return used.merging(unused) { first, _ in first }
    }

    private func poolEvidence(for slots: [Slot: [Payment]]) throws -> [Slot: NonceEvidence] {
        let signed: [(slot: Slot, id: UUID, hash: Hash)] = slots.flatMap { slot, payments in
            payments.flatMap(\.attempts).compactMap { attempt in attempt.hash.map { (slot, attempt.id, $0) } }
        }
        let lookups = try session.ask(each: signed.map { Query.transaction($0.hash) }, doing: "Looking in the pool")
        var pools = slots.mapValues { _ in PoolEvidence(head: view.market.head.number) }
        for (attempt, lookup) in zip(signed, lookups) {
            if lookup.value != nil { pools[attempt.slot]?.pooled.insert(attempt.id) }
            if lookup.isUndecided { pools[attempt.slot]?.undecided.insert(attempt.id) }
        }
        return pools.mapValues(NonceEvidence.unused)
    }

    /// Our own signed transactions are tried first, since nearly every nonce goes to one of them.
    private func usedEvidence(for slots: [Slot: [Payment]]) throws -> [Slot: NonceEvidence] {
        let own = slots.flatMap { slot, payments in
            payments.flatMap(\.attempts).compactMap(\.signed).distinct.map { Candidate(slot: slot, signed: $0) }
        }
        let (ownInclusions, undecided) = try inclusions(of: own)
        let others = try otherCandidates(for: slots.filter { ownInclusions[$0.key] == nil })
        let included = try ownInclusions.merging(inclusions(of: others).found) { first, _ in first }
        let finalHashes = try finalBlockHashes(among: included.values.map(\.receipt.block))

        var evidence: [Slot: NonceEvidence] = slots.mapValues { _ in .usedByUnknown }
        for slot in undecided.union(others.map(\.slot)) { evidence[slot] = .awaitingReceipt }
        for (slot, (signed, receipt)) in included {
            let isFinal = finalHashes.contains(receipt.blockHash)
            evidence[slot] = .mined(Mined(signed, from: slot.sender, receipt: receipt, isFinal: isFinal))
        }
        return evidence
    }

    /// A node finds by hash only what its index holds, so a candidate whose block is known is also looked for there.
    private func inclusions(of candidates: [Candidate]) throws -> (found: [Slot: Inclusion], undecided: Set<Slot>) {
        let lookups = try session.ask(
            each: candidates.map { Query.receipt(of: $0.signed.hash) }, doing: "Reading receipts")
        let blocks = zip(candidates, lookups).filter { $1.value == nil }.compactMap(\.0.block).distinct
        let unindexed = try receipts(inBlocks: blocks)

        var found: [Slot: Inclusion] = [:]
        var undecided: Set<Slot> = []
        for (candidate, lookup) in zip(candidates, lookups) {
            if let receipt = lookup.value ?? unindexed[candidate.signed.hash] {
                found[candidate.slot] = (candidate.signed, receipt)
            }
            if lookup.isUndecided { undecided.insert(candidate.slot) }
        }
        return (found, undecided)
    }

    private func receipts(inBlocks blocks: [UInt64]) throws -> [Hash: Receipt] {
        let lookups = try session.ask(each: blocks.map { Query.blockReceipts($0) }, doing: "Reading blocks")
        return Dictionary(keepingFirst: lookups.flatMap { $0.value ?? [] }.map { ($0.transactionHash, $0) })
    }

    /// The cheap ways come first: hashes that we have heard of, then blocks that we have heard of, then a search.
    private func otherCandidates(for slots: [Slot: [Payment]]) throws -> [Candidate] {
        guard !slots.isEmpty else { return [] }
        let landings: [Payment.Inclusion] = slots.values.flatMap { $0.compactMap(\.inclusion) }
        let booked: [TransactionLocation] = try slots.keys.compactMap(
            NonceUseTable(session.store, on: session.network.chainID).use(of:))
        let sightings = booked + landings.map { TransactionLocation(hash: $0.hash, block: $0.block) }
        var candidates = try minedCandidates(withHashes: (hints + sightings.map(\.hash)).distinct, among: slots)
        var missing = Set(slots.keys).subtracting(candidates.map(\.slot))

        let foundHashes = Set(candidates.map(\.signed.hash))
        let knownBlocks = sightings.filter { !foundHashes.contains($0.hash) }.map(\.block)
        candidates += try self.candidates(for: missing, inBlocks: knownBlocks)
        missing.subtract(candidates.map(\.slot))

        let searchedBlocks = try NonceSearch(session).blocks(thatUsed: Array(missing), upTo: view.market.head.number)
        return try candidates + self.candidates(for: missing, inBlocks: searchedBlocks)
    }

    private func minedCandidates(withHashes hashes: [Hash], among slots: [Slot: [Payment]]) throws -> [Candidate] {
        let lookups = try session.ask(
            each: hashes.map { Query.transaction($0).and(.receipt(of: $0)) }, doing: "Reading transactions")
        return lookups.compactMap { listed, receipt in
            guard receipt.value != nil, let user = listed.value?.verified(), slots[user.slot] != nil else { return nil }
            return Candidate(slot: user.slot, signed: user.signed)
        }
    }

    private func candidates(for slots: Set<Slot>, inBlocks blocks: [UInt64]) throws -> [Candidate] {
        guard !slots.isEmpty else { return [] }
        return try blocks.distinct.flatMap { block in
            try NonceSearch(session).users(of: slots, inBlock: block).map {
                Candidate(slot: $0.slot, signed: $0.signed, block: block)
            }
        }
    }

    /// Final is for good, so a receipt's block must also be the one that the chain has at that height.
    private func finalBlockHashes(among blocks: [UInt64]) throws -> Set<Hash> {
        guard let finalBlock = view.finalBlock else { return [] }
        let numbers = blocks.filter { $0 <= finalBlock }.distinct
        let headers: [BlockHeader?] = try session.ask(each: numbers.map { .header($0) }, doing: "Reading blocks")
        return Set(headers.compactMap { $0?.hash })
    }
}
