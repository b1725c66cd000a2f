import Codecs
import Ethereum
import Failures
import Node
import Payments

/// The call that takes one approval away.
package struct Revocation: Sendable {
    package let approval: Approval
    package let call: Call
}

/// What the node says of the ways to take an approval away.
struct RevocationTrial {
    enum Choice {
        /// The standard's own call, such as `approve(spender, 0)`.
        case standard
        case decreaseAllowance
    }

    /// The gas of each call, or nil where it fails.
    let standardGas: UInt64?
    let decreaseGas: UInt64?

    /// The choice is nil if neither call works within the limit.
    func choice(withinGas limit: UInt64) -> Choice? {
        if let standardGas, standardGas <= limit { return .standard }
        if let decreaseGas, decreaseGas <= limit { return .decreaseAllowance }
        return nil
    }
}

extension ApprovalFinder {
    /// This is three times what a usual token takes. Anyone's contract can claim an approval and then burn gas.
    private var maxGasForUnverified: UInt64 { network.hasDriftingGas ? 1_500_000 : 150_000 }

    /// Finds a call that works for each approval. One that has none is left out and named, so that it cannot block the
    /// others. It stays where the person has named its token or allowed a failure, and drafting then judges it.
    package func revocations(of approvals: [Approval], isTokenNamed: Bool, options: DraftOptions) throws -> [Revocation]
    {
        let trials: [RevocationTrial] = try session.ask(each: approvals.map(\.trial), doing: "Trying the removals")
        let choices: [RevocationTrial.Choice?] = zip(approvals, trials).map { approval, trial in
            trial.choice(withinGas: approval.isVerified || isTokenNamed ? .max : maxGasForUnverified)
        }
        // With nothing else to draft, the simulation's own error tells the person most.
        let keepsFailing: Bool = options.allowed.contains(.simulationFailed) || choices.allSatisfy { $0 == nil }
        var revocations: [Revocation] = []
        for (approval, choice) in zip(approvals, choices) {
            let isKept: Bool = choice != nil || isTokenNamed || (approval.isVerified && keepsFailing)
            guard isKept else {
                observer.warn(approval.whyLeftOut)
                continue
            }
            let call: Call = choice == .decreaseAllowance ? approval.decrease : approval.removal
            revocations.append(Revocation(approval: approval, call: call))
        }
        return revocations
    }
}

extension Approval {
    private static let decreaseAllowance = ABIFunction(constant: "decreaseAllowance(address spender, uint256 amount)")

    fileprivate var removal: Call {
        switch candidate.kind {
        case .permit2:
            Call(
                to: Permit2.address,
                data: Permit2.approve.calldata([.address(token), .address(spender), .uint(0), .uint(0)]))
        case .operatorApproval:
            Call(to: token, data: ERC721.setApprovalForAll.calldata([.address(spender), .bool(false)]))
        case .nftApproval: Call(to: token, data: ERC20.approve.calldata([.address(.zero), .uint(candidate.item)]))
        default: Call(to: token, data: ERC20.approve.calldata([.address(spender), .uint(0)]))
        }
    }

    fileprivate var decrease: Call {
        Call(to: token, data: Self.decreaseAllowance.calldata([.address(spender), .uint(amount ?? 0)]))
    }

    fileprivate var trial: Query<RevocationTrial> {
        // Some tokens return false where others revert, and some return nothing when all is well.
        let standard: Query<UInt64?> = gas(of: removal) { $0 != 0 }
        // A contract without this function may have a fallback that takes any call, so only "true" counts.
        let decreasing: Query<UInt64?> = candidate.kind == .allowance ? gas(of: decrease) { $0 == 1 } : .just(nil)
        return standard.and(decreasing).map { RevocationTrial(standardGas: $0, decreaseGas: $1) }
    }

    private func gas(of call: Call, ifResult isSuccess: @escaping @Sendable (UInt256?) -> Bool) -> Query<UInt64?> {
        let estimate: Query<Execution<UInt64>> = .gas(for: call, from: account.address)
        return estimate.and(.call(call, from: account.address)).map { isSuccess($1.word) ? $0.output : nil }
    }

    fileprivate var whyLeftOut: String {
        guard isVerified else {
            return "Left out \(token), whose removal fails or takes too much gas. --token includes it."
        }
        return "Left out \(denomination.symbol.escaped) at \(token), which refuses the removal: \(spender) can still "
            + "take it. Move the tokens to another address, or see why with --token."
    }
}
