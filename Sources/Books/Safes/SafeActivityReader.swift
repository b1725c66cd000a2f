import Accounts
import Codecs
import Ethereum
import Node
import Payments

/// Finds out from a transaction's logs and calldata what the watched Safes did in it.
final class SafeActivityReader {
    /// Where no log names a transaction's nonce, this many of the Safe's latest are tried against its hash.
    private static let maxNoncesTried: UInt64 = 2000

    private let session: ChainSession
    private let safes: SafeStates
    private let watched: Set<Address>
    private let known: KnownSafeTransactions
    private var isDeployed: [SafeContract: Bool] = [:]

    init(_ session: ChainSession, safes: SafeStates, watching watched: Set<Address>) {
        self.session = session
        self.safes = safes
        self.watched = watched
        known = KnownSafeTransactions(session.store)
    }

    func read(_ logs: [PlacedLog], of activity: Activity) throws -> SafeActivity {
        var found = SafeActivity()
        for safe in logs.map(\.log.contract).distinct where safes.watched[safe] != nil {
            try read(logs, of: activity, by: safe, into: &found)
        }
        return found
    }

    private func read(_ logs: [PlacedLog], of activity: Activity, by safe: Address, into found: inout SafeActivity)
        throws
    {
        var executions: ArraySlice<SafeExecution> = SafeExecution.all(of: safe, in: logs.map(\.log))[...]
        var firstLog: Int = 0
        var openModuleCalls: [SafeCall] = []
        for placed in logs where placed.log.contract == safe {
            let index = Int(placed.index)
            switch SafeLog(placed.log) {
            case .transactionBegan:
                firstLog = index
            case .transactionEnded(let hash, _, let refund):
                guard let execution = executions.popFirst() else { continue }
                var executed = ExecutedSafeTransaction(safe: safe, safeTxHash: hash, logs: min(firstLog, index)...index)
                try identify(&executed, as: execution, refunding: refund, in: activity)
                found.transactions.append(executed)
                firstLog = index + 1
            case .moduleBegan(let call):
                openModuleCalls.append(call)
            case .moduleEnded(let module, let succeeded):
                let call: SafeCall? = openModuleCalls.popLast()
                guard succeeded else { continue }
                let calls: [SafeCall]? = try call.flatMap { try callsMade(for: $0, by: safe) }
                found.moduleCalls.append(ModuleCall(safe: safe, module: module, calls: calls ?? []))
            case .received(let sender, let amount):
                if amount > 0 { found.income.append(InternalPayment(sender: sender, recipient: safe, amount: amount)) }
            case nil:
                continue
            }
        }
    }

    private func identify(
        _ executed: inout ExecutedSafeTransaction, as execution: SafeExecution, refunding refund: UInt256,
        in activity: Activity
    ) throws {
        let safe: Address = executed.safe
        // A delegatecall can log the hash of another Safe's transaction.
        let ours: KnownSafeTransaction? = try known.transaction(withHash: execution.safeTxHash).flatMap {
            $0.transaction.safe == safe && $0.transaction.chainID == session.network.chainID ? $0 : nil
        }
        let shown: SafeExecution.Contents? = execution.contents(
            of: safe, on: session.network.chainID, calldata: activity.executed?.transaction.call.data ?? [],
            nonces: ours.map { [$0.transaction.nonce] } ?? latestNonces(of: safe))
        guard let transaction = ours?.transaction ?? shown?.transaction else { return }

        let signers: [Address] = (ours?.signers ?? []) + (shown?.signers(sentBy: activity.sender) ?? [])
        executed.transaction = transaction
        executed.calls = try execution.succeeded ? callsMade(for: transaction.call, by: safe) : []
        executed.refund = transaction.gasTerms.refund(of: refund, sentBy: activity.sender)
        executed.isSignedByUs = signers.contains(where: watched.contains)
        guard let ours else { return }
        executed.wasDiscarded = ours.isDiscarded
        // A signature that turns up only on the chain may be a thief's, with our key.
        let wasSignedHere: Bool = ours.signers.contains(where: watched.contains)
        let isWithdrawn: Bool = ours.isDiscarded && !wasSignedHere && activity.payment == nil
        executed.standing = isWithdrawn ? .withdrawn : .ours
    }

    private func latestNonces(of safe: Address) -> [UInt64] {
        let next: UInt64 = safes.states[safe]?.nonce ?? safes.watched[safe]?.state?.nonce ?? 0
        return (next - min(next, Self.maxNoncesTried)...next).reversed()
    }

    /// A delegatecall to an empty address succeeds and does nothing, so a batch counts only where its contract is.
    private func callsMade(for call: SafeCall, by safe: Address) throws -> [SafeCall]? {
        guard let calls = call.plainCalls(of: safe) else { return nil }
        guard call.operation != 0, let helper = SafeContract(at: call.target) else { return calls }
        if isDeployed[helper] == nil { isDeployed[helper] = try !SafeReader(session).deployed(among: [helper]).isEmpty }
        return isDeployed[helper] == true ? calls : []
    }
}

extension SafeTransaction.GasTerms {
    /// Where the terms name no receiver, the refund goes to whoever sent the execution.
    fileprivate func refund(of amount: UInt256, sentBy sender: Address?) -> Transfer? {
        guard gasPrice > 0, amount > 0, let recipient = refundReceiver == .zero ? sender : refundReceiver else {
            return nil
        }
        return Transfer(recipient: recipient, asset: gasToken == .zero ? .coin : .token(gasToken), amount: amount)
    }
}
