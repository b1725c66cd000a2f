import Accounts
import Ethereum
import Failures
import Node

/// Checks for the ways in which a Safe transaction can succeed and pay nobody.
struct SafeCallCheck: SessionClient {
    let session: ChainSession

    init(_ session: ChainSession) { self.session = session }

    /// A delegatecall to a helper that this chain lacks logs success and pays nobody.
    func requireCode(for transaction: SafeTransaction) throws {
        guard transaction.call.operation != 0, let helper = SafeContract(at: transaction.call.target),
            try SafeReader(session).deployed(among: [helper]).isEmpty
        else { return }
        throw Failure(
            .unsupported,
            "this transaction runs \(helper.address), which on \(network.name) is not Safe's \(helper.role.rawValue)",
            next: "Do not execute it. If it has been signed, reject it with \(watcher: "cancel")")
    }

    func warnOfFalseTokens(in proposal: SafeProposal) throws {
        let tokenRows: [SafeRow] = proposal.rows.filter { $0.transfer?.asset.contract != nil }
        let trials: [Execution<UInt64>] = try GasEstimator(session).trials(
            of: tokenRows.map { Order($0.call) }, from: proposal.safe)
        for (row, trial) in zip(tokenRows, trials) where trial.reason == GasEstimator.falseToken {
            observer.warn(
                "The token now returns false for \(row.summary(coin: network.coin)). That row would not be paid.")
        }
    }
}
