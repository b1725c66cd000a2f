import Accounts
import Codecs
import Envelope
import Ethereum

/// A Safe transaction that was drafted or taken in here, with its owners' signatures and what has become of each row.
///
/// A signature never expires, anyone may execute it, and a failed execution leaves it valid. So a proposal can be paid
/// until a final transaction has used its Safe nonce, whether or not it was discarded.
package struct SafeProposal: Equatable, Sendable {
    package enum State: String, CaseIterable, Sendable {
        case collecting
        case ready
        case pending
        case confirmed
        case final
        /// It was executed, and at least one row was not paid.
        case failed
        case replaced
        case discarded
        case unknown
    }

    /// This is the id of the first request that was made of it.
    package let id: UUID
    package let transaction: SafeTransaction
    /// The safeTxHash.
    package let hash: Hash
    /// There is a row for each call of a batch, and otherwise just one.
    package var rows: [SafeRow]
    /// The owners and the threshold are as they were last read while the nonce was unused.
    package var owners: [Address]
    package var threshold: UInt64
    package var signatures: [SafeSignature] = []
    /// The owners who have signed it, as a signer's export says.
    var recoveredSigners: [Address] = []
    /// Our own transactions that execute it. Anybody else's may come first.
    package var executions: [Payment] = []
    /// Whether another Safe transaction has used its nonce. That one may have paid some of its rows.
    package var wasReplaced: Bool = false
    /// Its nonce was unused before this block, so the search for its execution starts here.
    let firstBlock: UInt64

    /// `claims` has an entry for each row, or for the first few.
    init(
        _ transaction: SafeTransaction, id: UUID, claims: [Claims], owners: [Address],
        threshold: UInt64, firstBlock: UInt64
    ) {
        let makesPlainCalls: Bool = transaction.makesPlainCalls
        var occurrences: [Call: Int] = [:]
        rows = transaction.rowCalls.enumerated().map { index, call in
            defer { occurrences[call, default: 0] += 1 }
            return SafeRow(
                id: id, occurrence: occurrences[call, default: 0], chainID: transaction.chainID,
                sender: transaction.safe, nonce: transaction.nonce, call: call,
                transfer: makesPlainCalls ? Transfer(call) : nil,
                claims: index < claims.count ? claims[index] : Claims())
        }
        self.id = id
        self.transaction = transaction
        hash = transaction.hash
        self.owners = owners
        self.threshold = threshold
        self.firstBlock = firstBlock
    }

    package var shortID: String { rows[0].shortID }
    package var safe: Address { transaction.safe }
    package var chainID: ChainID { transaction.chainID }
    package var nonce: UInt64 { transaction.nonce }
    package var batch: String? { rows[0].batch }
    package var inclusion: ChainStatus.Inclusion? { rows[0].inclusion }
    package var isOpen: Bool { rows[0].isOpen }
    package var isFinal: Bool { rows[0].isFinal }
    package var isDiscarded: Bool { rows.allSatisfy(\.isDiscarded) }

    /// Whether the Safe, in this state, can have anything new to say of it.
    package func mayHaveChanged(given state: SafeState) -> Bool {
        !isOpen || nonce < state.nonce || owners != state.owners || threshold != state.threshold
    }

    /// Whether `status` has reason to list it.
    var isOutstanding: Bool { rows.contains { $0.state != .final && $0.state != .discarded } }

    package var state: State {
        if wasReplaced { return rows.allSatisfy { $0.state == .discarded } ? .discarded : .replaced }
        if rows.allSatisfy(\.isPaid) { return isFinal ? .final : .confirmed }
        if rows[0].status.isPending { return .pending }
        if rows.allSatisfy({ $0.state == .discarded }) { return .discarded }
        if isOpen { return validSignatures.count >= threshold ? .ready : .collecting }
        if rows.contains(where: { $0.status.state == .unknown }) { return .unknown }
        return .failed
    }

    /// The signature of someone who is no longer an owner counts for nothing.
    package var validSignatures: [SafeSignature] { signatures.filter { owners.contains($0.owner) } }

    /// Whether an owner has signed it, though that signature may have been lost with an earlier watcher.
    var wasSigned: Bool { !signatures.isEmpty || !recoveredSigners.isEmpty }

    /// The executions that are drafted or on their way.
    package var liveExecutions: [Payment] { executions.filter { $0.isOpen && $0.state != .discarded } }

    /// The owners who have signed it, or an execution that stands for their signature.
    package var signedBy: [Address] {
        let approving: [Payment] = executions.filter { execution in
            execution.isSigned && execution.state != .discarded && !execution.failedOrReplaced
        }
        let signers = Set(signatures.map(\.owner) + approving.map(\.sender))
        return owners.filter(signers.contains)
    }

    package var waitingFor: [Address] { owners.filter { !signedBy.contains($0) } }

    /// Owners sign plain typed data, so that any signer can be one.
    func request(for owner: Address, keyHint: KeyHint = KeyHint()) throws -> Request {
        Request(from: owner, keyHint: keyHint, payload: .typedData(try transaction.typedData()), claims: claims)
    }

    /// The references travel with the rows. One on the request itself would make an old signer call the execution a
    /// second payment.
    package var claims: Claims {
        let notes: [Claims.Row] = rows.map(\.claims.asRow)
        let memos: [String?] = notes.map(\.memo).distinct
        var claims = Claims(
            memo: memos.count == 1 ? memos[0] : nil, token: rows.count == 1 ? rows[0].claims.token : nil,
            rows: notes.allSatisfy { $0 == Claims.Row() } ? [] : notes)
        claims.batch = batch
        return claims
    }

    mutating func add(_ signature: SafeSignature) {
        if !signatures.contains(where: { $0.owner == signature.owner }) { signatures.append(signature) }
        if isOpen { reopen() }
    }

    mutating func reinstate() { for index in rows.indices { rows[index].reinstate() } }

    /// Gives every row the status of a transaction whose nonce is unused.
    mutating func reopen() {
        let isPooled: Bool = executions.contains { $0.status.isPending && $0.current?.isCancel != true }
        let status: ChainStatus = isPooled ? .pending(attempt: nil) : wasSigned ? .signed : .unsigned
        rows = rows.map { $0.with(status) }
        wasReplaced = false
    }
}

extension SafeTransaction {
    fileprivate var rowCalls: [Call] {
        guard let batch = call.batch, !batch.isEmpty else { return [call.call] }
        return batch.map(\.call)
    }

    /// Any other delegatecall does whatever its code says, however much its data looks like a transfer.
    fileprivate var makesPlainCalls: Bool { call.operation == 0 || call.batch?.isEmpty == false }

    /// Reads a call of `execTransaction`, which does not hold the nonce.
    package init?(executedBy calldata: Bytes, safe: Address, chainID: ChainID, nonce: UInt64) {
        guard let values = Self.execFunction.decode(calldata: calldata)?.values else { return nil }
        self.init(
            fields: DecodedValue(values, as: Self.execFunction.parameters), safe: safe, chainID: chainID, nonce: nonce)
    }
}
