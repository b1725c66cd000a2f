import Accounts
import Codecs
import Ethereum
import Node

/// Gathers the evidence about one Safe's nonces. Anyone may execute, so it goes by the safeTxHash.
struct SafeTracker {
    private let node: Node
    private let safe: Address
    private let state: SafeState
    private let head: UInt64
    private let finalBlock: UInt64?
    /// Transactions that the person says have used a nonce.
    private let hints: [Hash]

    init(of safe: Address, on network: Network, asking node: Node, hints: [Hash] = []) throws {
        // The state is read first, so that the head is never older than it is.
        let (state, head, finality) = try node.ask(together: .safeState(of: safe, at: .latest), .head, .finality)
        (self.node, self.safe, self.state, self.hints) = (node, safe, state, hints)
        self.head = head.number
        finalBlock = network.finalBlock(by: finality, head: head.number)
    }

    /// `rivals` are all that were drafted for one nonce.
    func evidence(about rivals: [SafeProposal]) throws -> SafeEvidence {
        guard let first = rivals.first, first.nonce < state.nonce else {
            // A Safe that was taken over may have no owners to read. The last known ones then stand.
            let isReadable: Bool = !state.owners.isEmpty && state.threshold > 0
            return .unused(
                head: head, owners: isReadable ? state.owners : rivals.first?.owners ?? [],
                threshold: isReadable ? state.threshold : rivals.first?.threshold ?? 1)
        }
        let own: [Hash] = rivals.flatMap(\.executions).flatMap(\.attempts).compactMap(\.hash)
        for hash in (rivals.compactMap(\.inclusion?.hash) + hints + own).distinct {
            if let use = try use(by: hash, among: rivals) { return .used(use) }
        }
        let search = SafeExecutionSearch(node: node, safe: safe, head: head)
        let firstBlock: UInt64 = rivals.map(\.firstBlock).min() ?? 0
        let found: SafeNonceUse? = try search.first(
            atNonce: first.nonce, since: firstBlock, preferring: Set(rivals.map(\.hash))
        ) { try use(by: $0, among: rivals) }
        return found.map(SafeEvidence.used) ?? .usedByUnknown
    }

    /// Gives nil unless the transaction is on today's chain and is proven to have used the rivals' nonce.
    private func use(by hash: Hash, among rivals: [SafeProposal]) throws -> SafeNonceUse? {
        guard let receipt = try node.ask(.receipt(of: hash)).value, receipt.succeeded else { return nil }
        let executions: [SafeExecution] = SafeExecution.all(of: safe, in: receipt.logs)
        guard !executions.isEmpty, try node.ask(.stamp(receipt.block))?.hash == receipt.blockHash,
            let (execution, winner) = try execution(among: executions, in: receipt, atNonceOf: rivals)
        else { return nil }
        let isFinal: Bool = finalBlock.map { receipt.block <= $0 } ?? false
        var use = SafeNonceUse(
            safeTxHash: execution.safeTxHash, inclusion: .init(hash: hash, block: receipt.block, isFinal: isFinal),
            succeeded: execution.succeeded, transfers: execution.logs.compactMap { Transfer(loggedIn: $0, from: safe) })
        use.strayTransfers = executions.filter { $0.safeTxHash != execution.safeTxHash }.flatMap(\.logs).compactMap {
            Transfer(loggedIn: $0, from: safe)
        }
        use.coinTransfers = try coinTransfers(of: winner)
        let executed: SafeProposal? = rivals.first { $0.hash == use.safeTxHash }
        use.isKnown = executed != nil
        use.unmoved = try executed.map { try unmovedPayees(of: $0, in: use) } ?? []
        return use
    }

    private func execution(among executions: [SafeExecution], in receipt: Receipt, atNonceOf rivals: [SafeProposal])
        throws -> (SafeExecution, SafeTransaction)?
    {
        for execution in executions {
            if let ours = rivals.first(where: { $0.hash == execution.safeTxHash }) {
                return (execution, ours.transaction)
            }
        }
        guard let rival = rivals.first else { return nil }
        let calldata: Bytes = try node.ask(.blockTransaction(receipt.transactionHash))?.call.data ?? []
        return executions.lazy.compactMap { execution in
            execution.transaction(withNonce: rival.nonce, of: safe, on: rival.chainID, calldata: calldata).map {
                (execution, $0)
            }
        }.first
    }

    /// A batch through an address that lacks MultiSend's code pays nobody.
    private func coinTransfers(of transaction: SafeTransaction) throws -> [Transfer] {
        let calls: [SafeCall] = transaction.call.batch ?? [transaction.call]
        let transfers: [Transfer] = calls.filter { $0.operation == 0 }.compactMap { Transfer($0.call) }.filter {
            $0.asset == .coin
        }
        guard !transfers.isEmpty, transaction.call.operation != 0 else { return transfers }
        let code: Bytes = try node.ask(.code(of: transaction.call.target))
        return Hash(keccak: code) == SafeContract(at: transaction.call.target)?.codeHash ? transfers : []
    }

    /// Compares the balances before and after the block, for the rows that the logs leave in doubt.
    private func unmovedPayees(of proposal: SafeProposal, in use: SafeNonceUse) throws -> Set<Transfer.Payee> {
        let doubted: [SafeRow] = SafeStatusRule.decide(proposal, given: .used(use)).rows.filter {
            $0.status.outcome == .unproven
        }
        let payees: [Transfer.Payee] = doubted.compactMap(\.transfer?.payee).distinct
        let block: UInt64 = use.inclusion.block
        guard block > 0 else { return [] }
        let queries: [Query<[UInt256?]>] = payees.map { payee in
            .all(
                [safe, payee.recipient].flatMap { holder in
                    [block - 1, block].map { .pastBalance(of: holder, in: payee.asset, at: $0) }
                })
        }
        let unmoved = try zip(payees, node.ask(.all(queries))).filter { payee, answers in
            let balances: [UInt256] = answers.compactMap { $0 }
            guard balances.count == 4 else { return false }
            let left: UInt256 = balances[0].minus(balances[1]) ?? 0
            let arrived: UInt256 = balances[3].minus(balances[2]) ?? 0
            return left <= use.logged { $0.asset == payee.asset } && arrived <= use.logged { $0.payee == payee }
        }
        return Set(unmoved.map(\.0))
    }
}

extension SafeNonceUse {
    fileprivate func logged(where counts: (Transfer) -> Bool) -> UInt256 {
        transfers.filter(counts).reduce(0) { $0.plusOrMax($1.amount) }
    }
}
