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
        let nonceKey: NonceKey
        let signed: SignedTransaction
        /// The block in which it was seen, if it was.
        var block: UInt64?
    }

    private typealias Inclusion = (signed: SignedTransaction, receipt: Receipt)

    func evidence(for nonceKeys: [NonceKey: [Payment]]) throws -> [NonceKey: NonceEvidence] {
        let used = try usedEvidence(for: nonceKeys.filter { view.isUsed($0.key) })
        let unused = try poolEvidence(for: nonceKeys.filter { !view.isUsed($0.key) })
        return used.merging(unused) { first, _ in first }
    }

    private func poolEvidence(for nonceKeys: [NonceKey: [Payment]]) throws -> [NonceKey: NonceEvidence] {
        let signed: [(nonceKey: NonceKey, id: UUID, hash: Hash)] = nonceKeys.flatMap { nonceKey, payments in
            payments.flatMap(\.attempts).compactMap { attempt in attempt.hash.map { (nonceKey, attempt.id, $0) } }
        }
        let lookups = try session.ask(each: signed.map { Query.transaction($0.hash) }, doing: "Looking in the pool")
        var pools = nonceKeys.mapValues { _ in PoolEvidence(head: view.market.head.number) }
        for (attempt, lookup) in zip(signed, lookups) {
            if lookup.value != nil { pools[attempt.nonceKey]?.pooled.insert(attempt.id) }
            if lookup.isUndecided { pools[attempt.nonceKey]?.undecided.insert(attempt.id) }
        }
        return pools.mapValues(NonceEvidence.unused)
    }

    /// Our own signed transactions are tried first, since nearly every nonce goes to one of them.
    private func usedEvidence(for nonceKeys: [NonceKey: [Payment]]) throws -> [NonceKey: NonceEvidence] {
        let own = nonceKeys.flatMap { nonceKey, payments in
            payments.flatMap(\.attempts).compactMap(\.signed).distinct.map { Candidate(nonceKey: nonceKey, signed: $0) }
        }
        let (ownInclusions, undecided) = try inclusions(of: own)
        let others = try otherCandidates(for: nonceKeys.filter { ownInclusions[$0.key] == nil })
        let included = try ownInclusions.merging(inclusions(of: others).found) { first, _ in first }
        let finalHashes = try finalBlockHashes(among: included.values.map(\.receipt.block))

        var evidence: [NonceKey: NonceEvidence] = nonceKeys.mapValues { _ in .usedByUnknown }
        for nonceKey in undecided.union(others.map(\.nonceKey)) { evidence[nonceKey] = .awaitingReceipt }
        for (nonceKey, (signed, receipt)) in included {
            let isFinal = finalHashes.contains(receipt.blockHash)
            evidence[nonceKey] = .mined(Mined(signed, from: nonceKey.sender, receipt: receipt, isFinal: isFinal))
        }
        return evidence
    }

    /// A node finds by hash only what its index holds, so a candidate whose block is known is also looked for there.
    private func inclusions(of candidates: [Candidate]) throws -> (
        found: [NonceKey: Inclusion], undecided: Set<NonceKey>
    ) {
        let lookups = try session.ask(
            each: candidates.map { Query.receipt(of: $0.signed.hash) }, doing: "Reading receipts")
        let blocks = zip(candidates, lookups).filter { $1.value == nil }.compactMap(\.0.block).distinct
        let unindexed = try receipts(inBlocks: blocks)

        var found: [NonceKey: Inclusion] = [:]
        var undecided: Set<NonceKey> = []
        for (candidate, lookup) in zip(candidates, lookups) {
            if let receipt = lookup.value ?? unindexed[candidate.signed.hash] {
                found[candidate.nonceKey] = (candidate.signed, receipt)
            }
            if lookup.isUndecided { undecided.insert(candidate.nonceKey) }
        }
        return (found, undecided)
    }

    private func receipts(inBlocks blocks: [UInt64]) throws -> [Hash: Receipt] {
        let lookups = try session.ask(each: blocks.map { Query.blockReceipts($0) }, doing: "Reading blocks")
        return Dictionary(keepingFirst: lookups.flatMap { $0.value ?? [] }.map { ($0.transactionHash, $0) })
    }

    /// The cheap ways come first: hashes that we have heard of, then blocks that we have heard of, then a search.
    private func otherCandidates(for nonceKeys: [NonceKey: [Payment]]) throws -> [Candidate] {
        guard !nonceKeys.isEmpty else { return [] }
        let recorded: [ChainStatus.Inclusion] = nonceKeys.values.flatMap { $0.compactMap(\.inclusion) }
        let booked: [TransactionLocation] = try nonceKeys.keys.compactMap(
            NonceUseTable(session.store, on: session.network.chainID).use(of:))
        let sightings = booked + recorded.map { TransactionLocation(hash: $0.hash, block: $0.block) }
        var candidates = try minedCandidates(withHashes: (hints + sightings.map(\.hash)).distinct, among: nonceKeys)
        var missing = Set(nonceKeys.keys).subtracting(candidates.map(\.nonceKey))

        let foundHashes = Set(candidates.map(\.signed.hash))
        let knownBlocks = sightings.filter { !foundHashes.contains($0.hash) }.map(\.block)
        candidates += try self.candidates(for: missing, inBlocks: knownBlocks)
        missing.subtract(candidates.map(\.nonceKey))

        let searchedBlocks = try NonceSearch(session).blocks(thatUsed: Array(missing), upTo: view.market.head.number)
        return try candidates + self.candidates(for: missing, inBlocks: searchedBlocks)
    }

    private func minedCandidates(withHashes hashes: [Hash], among nonceKeys: [NonceKey: [Payment]]) throws
        -> [Candidate]
    {
        let lookups = try session.ask(
            each: hashes.map { Query.transaction($0).and(.receipt(of: $0)) }, doing: "Reading transactions")
        return lookups.compactMap { listed, receipt in
            guard receipt.value != nil, let verified = listed.value?.verified(),
                nonceKeys[verified.nonceKey(on: session.network.chainID)] != nil
            else { return nil }
            return Candidate(nonceKey: verified.nonceKey(on: session.network.chainID), signed: verified.signed)
        }
    }

    private func candidates(for nonceKeys: Set<NonceKey>, inBlocks blocks: [UInt64]) throws -> [Candidate] {
        guard !nonceKeys.isEmpty else { return [] }
        return try blocks.distinct.flatMap { block in
            try NonceSearch(session).users(of: nonceKeys, inBlock: block).map {
                Candidate(nonceKey: $0.nonceKey(on: session.network.chainID), signed: $0.signed, block: block)
            }
        }
    }

    /// Finality is never undone, so a receipt's block must also be the one that the chain has at that height.
    private func finalBlockHashes(among blocks: [UInt64]) throws -> Set<Hash> {
        guard let finalBlock = view.finalBlock else { return [] }
        let numbers = blocks.filter { $0 <= finalBlock }.distinct
        let headers: [BlockHeader?] = try session.ask(each: numbers.map { .header($0) }, doing: "Reading blocks")
        return Set(headers.compactMap { $0?.hash })
    }
}
