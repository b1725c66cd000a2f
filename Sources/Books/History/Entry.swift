import Accounts
import Codecs
import Envelope
import Ethereum

/// A movement as the books show it.
package struct Entry: Sendable {
    package enum Flag: String, Sendable {
        case failed
        case paidByContract = "internal"
        case withdrawal
        case nft
        /// The movement's token has not been added.
        case unverified
        case borrowedSymbol = "borrowed-symbol"
        case zeroValue = "zero-value"
        case dust
        /// The other party starts and ends like a contact, a payee or one of our own addresses.
        case lookalike
        case poisoning
    }

    package enum Kind: String, Sendable {
        case income
        case expense
        /// The other party is one of our own addresses.
        case transfer
        case trade
        /// Nothing moved, but perhaps for a fee.
        case call
        /// Only a booking is of this kind, since a remainder is no movement.
        case unexplained
    }

    package let id: EntryID
    package let movement: Movement
    package let account: Account
    package let chainID: ChainID
    package let denomination: Denomination
    /// What we call the other party.
    package let contact: String?
    package let claims: Claims
    /// The payout that it is a row of.
    package let batch: String?
    package let flags: [Flag]
    package let label: Label
    package internal(set) var kind: Kind
    /// Whether it moves the coin or an added token, which alone have balances and values.
    package let isCounted: Bool
    /// Whether we drafted it as one payment among others.
    let isPayoutRow: Bool

    package var memo: String? { label.memo ?? claims.memo }

    /// Whether it stands for a row of a Safe transaction that moved nothing itself.
    var isRowOfNothing: Bool { movement.amount == 0 && movement.safeRow != nil }

    /// An entry that cost a fee is never hidden.
    package var isHidden: Bool {
        movement.fee == nil && flags.contains { $0 == .poisoning || $0 == .unverified || $0 == .zeroValue }
    }
}

extension Entry: JSONConvertible {
    package var json: JSON {
        [
            "wallet": account.wallet, "address": movement.address, "chainId": chainID, "hash": movement.hash,
            "block": movement.block, "time": Timestamp.text(movement.time), "logIndex": movement.logIndex,
            "token": movement.asset, "tokenId": movement.item, "symbol": denomination.symbol,
            "decimals": denomination.decimals, "from": movement.sender, "to": movement.recipient,
            "amount": movement.amount, "fee": movement.fee ?? 0, "contact": contact, "reference": claims.reference,
            "memo": memo, "flags": flags.map(\.rawValue), "batch": batch,
            "safeTxHash": movement.safeRow?.safeTxHash, "conversion": claims.payout.conversion, "id": id,
            "kind": kind.rawValue, "category": label.category,
        ]
    }
}
