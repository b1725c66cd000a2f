import Accounts
import Ethereum

/// Whether the account that a coin payment goes to will exist when the payment is mined.
enum RecipientState {
    case absent
    /// The account has a balance and nothing else, and is gone if the block that paid it is replaced.
    case funded
    /// The account has used a nonce, so it exists for good, whatever it does with its balance.
    case established

    init(nonce: UInt64, balance: UInt256) { self = nonce > 0 ? .established : balance > 0 ? .funded : .absent }
}

/// The gas limits between which a draft may choose.
struct GasNeed: Equatable {
    /// What the transaction is expected to need, with the usual margin.
    let required: UInt64
    /// `required`, plus room for the worst that the fork and the recipient can do before the signature is back.
    let wanted: UInt64
    /// The highest limit that the network takes.
    let ceiling: UInt64
    /// Whether `required` counts on prices that the node does not charge yet.
    let isRaisedByFork: Bool

    var hasForkRoom: Bool { isRaisedByFork || required < wanted }

    /// The highest limit up to `wanted` that keeps the worst-case fee within `budget`, and never under `required`.
    func limit(atPrice price: UInt256, budget: UInt256) -> UInt64 {
        let affordable: UInt64 =
            switch price.asUInt64 {
            case nil: 0
            case 0?: .max
            case let price?: budget.divided(by: price).quotient.asUInt64 ?? .max
            }
        return min(max(required, min(wanted, affordable)), ceiling)
    }
}

/// Turns a node's estimate into gas limits. Unused gas costs nothing, while a transaction that runs out pays its fee.
struct GasRule {
    let amsterdam: AmsterdamStatus
    let hasDriftingGas: Bool
    let blockGasLimit: UInt64?

    private static let old: Fork = .beforeAmsterdam
    private static let new: Fork = .amsterdam
    /// No network's gas goes so high, and the sums below cannot overflow under it.
    private static let maxGas: UInt64 = 1 << 40

    /// The estimate is nil where the simulation failed. The recipient is known only for a plain coin payment.
    func need(of order: Order, estimate: UInt64?, recipient: RecipientState?) -> GasNeed {
        let estimate: UInt64? = estimate.map { min($0, Self.maxGas) }
        // Amsterdam makes some transactions cheaper, but a signer of 0.1.0 warns of a limit under the old minimum.
        let usual: UInt64 = max(usualLimit(of: order, estimate: estimate), Self.oldIntrinsicGas(of: order))
        let (required, wanted) = limitsWithRoom(of: order, estimate: estimate, recipient: recipient, usual: usual)
        return GasNeed(
            required: required, wanted: wanted, ceiling: ceiling(estimate: estimate ?? 0),
            isRaisedByFork: amsterdam == .due && required > usual)
    }

    /// The estimate plus a margin, since the chain's state will have changed by the time the signature is back.
    private func usualLimit(of order: Order, estimate: UInt64?) -> UInt64 {
        guard let estimate else { return 250_000 + 250 * UInt64(order.call.data.count) }
        if hasDriftingGas { return 2 * estimate }
        // Some nodes leave the authorizations out of their estimate.
        if !order.authorizations.isEmpty {
            return estimate + estimate / 4 + Self.old.authorization * UInt64(order.authorizations.count)
        }
        if order.call.data.isEmpty, estimate <= Fork.plainGas { return Fork.plainGas }
        // A recipient who empties their token balance meanwhile makes the transfer fill a fresh storage slot.
        return estimate + max(estimate / 4, order.transfer?.asset.contract == nil ? 0 : 20_000)
    }

    private func limitsWithRoom(of order: Order, estimate: UInt64?, recipient: RecipientState?, usual: UInt64)
        -> (required: UInt64, wanted: UInt64)
    {
        guard amsterdam != .notExpected else { return (usual, usual) }
        guard let estimate else { return (usual, Self.repriced(usual, of: order)) }

        let toNewAccount: UInt64 = Fork.plainGas + Self.new.newAccount
        let runsNoCode: Bool = order.call.data.isEmpty && order.authorizations.isEmpty && estimate <= Fork.plainGas
        switch recipient {
        case .absent? where runsNoCode || amsterdam == .active:
            let limit: UInt64 = max(toNewAccount, hasDriftingGas ? usual : estimate)
            return (limit, limit)
        // The coin for unused gas stays in the account, which `--amount max` must not do for so remote a risk.
        case .funded? where runsNoCode && !order.sendsAll:
            return (usual, max(usual, toNewAccount))
        default:
            return runsNoCode ? (usual, usual) : limitsOfCode(order, estimate: estimate, usual: usual)
        }
    }

    private func limitsOfCode(_ order: Order, estimate: UInt64, usual: UInt64) -> (required: UInt64, wanted: UInt64) {
        let authorizations: UInt64 = Self.new.dearestAuthorization * UInt64(order.authorizations.count)
        let afterFork: UInt64 = amsterdam == .due ? max(usual, Self.repriced(estimate, of: order)) : usual
        // A token transfer and a deployment come close to the bound. Most other calls stay far under it.
        let isBoundClose: Bool = order.transfer?.asset.contract != nil || order.call.to == nil
        // A recipient who empties their token balance makes the call fill a new slot. `max` of the coin moves no token.
        let emptiedSlot: UInt64 = order.sendsAll && order.call.data.isEmpty ? 0 : Self.new.newSlot
        return ((isBoundClose ? afterFork : usual) + authorizations, afterFork + authorizations + emptiedSlot)
    }

    /// The most that Amsterdam can charge for what costs `gas` today. An estimate does not say what the gas goes on,
    /// so all of it is taken to go on what rises most: code, or for a token transfer, which deploys none, new slots.
    private static func repriced(_ gas: UInt64, of order: Order) -> UInt64 {
        let (newPrice, oldPrice): (UInt64, UInt64) =
            order.transfer?.asset.contract == nil
            ? (new.codeByte, old.codeByte) : (new.slotRewrite + new.newSlot, old.slotRewrite + old.newSlot)
        let factor: UInt64 = (newPrice + oldPrice - 1) / oldPrice
        let execution: UInt64 = factor * (max(gas, Fork.plainGas) - Fork.plainGas)
        return Fork.plainGas + max(execution, new.calldataFloor * UInt64(order.call.data.count))
    }

    private static func oldIntrinsicGas(of order: Order) -> UInt64 {
        Transaction(
            kind: .legacy, chainID: nil, nonce: 0, call: order.call, gas: 0, fees: .init(gasPrice: 0),
            authorizations: order.authorizations
        ).intrinsicGas(under: old)
    }

    /// A node that estimates more than Osaka's cap shows that its chain does not have that cap.
    private func ceiling(estimate: UInt64) -> UInt64 {
        let isCapped: Bool = amsterdam != .active && !hasDriftingGas && estimate <= Fork.gasCap
        return max(estimate, min(isCapped ? Fork.gasCap : Self.maxGas, blockGasLimit ?? .max))
    }
}
