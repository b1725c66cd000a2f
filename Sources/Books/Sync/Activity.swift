import Accounts
import Codecs
import Ethereum
import Node

/// Coin that moved inside a transaction, apart from the transaction's own value.
package struct InternalPayment {
    package let sender: Address
    package let recipient: Address
    package let amount: UInt256
    /// The index of the log in which the chain itself tells of it.
    package var log: Int?
    package var safeRow: SafeRowID?

    func movesSame(as other: InternalPayment) -> Bool {
        sender == other.sender && recipient == other.recipient && amount == other.amount
    }
}

/// What one transaction did, as far as it touches the watched addresses.
package struct Activity {
    package let hash: Hash
    package let stamp: BlockRef
    package let position: UInt64
    /// Nil where only its logs concern us.
    package var executed: Executed?
    /// The payment of ours that has this very transaction among its attempts.
    package var payment: UUID?
    package var internalPayments: [InternalPayment] = []
    package var events: [(log: Int, part: Int, event: TokenEvent)] = []
    package var safes: SafeActivity = SafeActivity()
    package var safeRowsByLog: [Int: SafeRowID] = [:]

    package var sender: Address? { executed?.transaction.listed.sender }

    /// Whom the transaction's own signed fields pay.
    package var payee: Address? {
        guard let executed, executed.receipt.succeeded else { return nil }
        return Transfer(executed.transaction.call).flatMap { $0.amount > 0 ? $0.recipient : nil }
    }

    /// Everyone who may have gained, lost or promised something.
    package var parties: [Address] {
        let ofTransaction: [Address?] = [sender, executed?.transaction.call.to, executed?.createdContract]
        return ofTransaction.compactMap { $0 } + internalPayments.flatMap { [$0.sender, $0.recipient] }
            + events.flatMap { [$0.event.from, $0.event.to] } + safes.actingSafes
    }

    /// The nonce that the transaction used, if the address sent it.
    package func nonce(of address: Address) -> UInt64? { sender == address ? executed?.transaction.listed.nonce : nil }

    package func movements(of address: Address) -> [Movement] {
        let paid: [Movement] = internalPayments.filter { $0.concerns(address) }.enumerated().compactMap { part, paid in
            var moved: Movement? = movement(
                of: address, paid.sender, paid.recipient, paid.amount, step: Movement.Step.internalPayment, part: part)
            moved?.safeRow = paid.safeRow
            return moved
        }
        var logged: [Movement] = events.filter(\.event.kind.isMovement).compactMap { log, part, event in
            var moved: Movement? = movement(of: address, event.from, event.to, event.amount, step: log, part: part)
            moved?.asset = .token(event.token)
            moved?.item = event.item
            moved?.safeRow = safeRowsByLog[log]
            return moved
        }
        guard let own = ownMovement(of: address) else { return paid + logged }
        // A token payment is one entry, with its fee.
        let carrier: Int? = logged.firstIndex { $0.sender == address && $0.asset == .token(own.recipient) }
        if let carrier, own.fee != nil, own.amount == 0 {
            logged[carrier].fee = own.fee
            return paid + logged
        }
        return [own] + paid + logged
    }

    /// The transaction's own value and fee. A failed transaction concerns only its sender.
    private func ownMovement(of address: Address) -> Movement? {
        guard let executed, let sender, executed.receipt.succeeded || sender == address else { return nil }
        let call: Call = executed.transaction.call
        // A Safe's books show the rows that it executed, and not the call that carried them.
        guard call.value > 0 || !safes.actingSafes.contains(address) else { return nil }
        var own: Movement? = movement(
            of: address, sender, call.to ?? executed.createdContract ?? .zero,
            executed.receipt.succeeded ? call.value : 0, step: Movement.Step.transaction, part: 0)
        own?.isFailed = !executed.receipt.succeeded
        own?.fee = sender == address ? executed.fee : nil
        return own
    }

    private func movement(of address: Address, _ from: Address, _ to: Address, _ amount: UInt256, step: Int, part: Int)
        -> Movement?
    {
        guard from == address || to == address else { return nil }
        return Movement(
            time: stamp.time, block: stamp.number, position: position, step: step, part: part, address: address,
            hash: hash, sender: from, recipient: to, amount: amount, isSigned: sender == address, payment: payment)
    }
}

extension Activity {
    /// Fills in what the transaction's logs say. `wrappedCoins` are the tokens whose deposits are movements.
    package mutating func read(_ logs: [PlacedLog], wrappedCoins: Set<Address>) {
        let all: [(log: Int, part: Int, event: TokenEvent)] = logs.flatMap { log in
            TokenEvent.all(in: log.log).enumerated().map { (Int(log.index), $0, $1) }
        }
        // Many contracts log a Deposit. It moves tokens only in the wrapped coin, and only if no Transfer says so too.
        let minting: Set<Address> = all.map(\.event).mintedOrBurned
        events = all.filter { _, _, event in
            event.kind != .wrapping || (wrappedCoins.contains(event.token) && !minting.contains(event.token))
        }
        internalPayments = minted + withoutOwnValue(logs.compactMap(InternalPayment.init(loggedIn:)))
    }

    /// The transaction's own value, as a payment.
    var ownValue: InternalPayment? {
        guard let executed, let sender, let recipient = executed.transaction.call.to ?? executed.createdContract
        else { return nil }
        return InternalPayment(sender: sender, recipient: recipient, amount: executed.transaction.call.value)
    }

    /// An OP-stack deposit credits its sender, even if it then fails.
    private var minted: [InternalPayment] {
        guard let sender, let amount = executed?.transaction.minted, amount > 0 else { return [] }
        return [InternalPayment(sender: .zero, recipient: sender, amount: amount)]
    }

    /// EIP-7708 logs the transaction's own value too, before any other.
    private func withoutOwnValue(_ logged: [InternalPayment]) -> [InternalPayment] {
        guard let ownValue, logged.first?.movesSame(as: ownValue) == true else { return logged }
        return Array(logged.dropFirst())
    }
}

extension Sequence<Activity> {
    package var inChainOrder: [Activity] { sorted { ($0.stamp.number, $0.position) < ($1.stamp.number, $1.position) } }
}

extension InternalPayment {
    /// Nil unless this is one of EIP-7708's logs of a coin transfer.
    package init?(loggedIn placed: PlacedLog) {
        let log: Log = placed.log
        guard log.contract == TokenEvent.coinLogger, log.topics.count == 3,
            log.topics[0] == ERC20.transferEvent.topic, let amount = UInt256(bigEndian: log.data)
        else { return nil }
        self.init(
            sender: Address(lastBytesOf: log.topics[1]), recipient: Address(lastBytesOf: log.topics[2]), amount: amount,
            log: Int(placed.index))
    }

    /// A Safe's row that moves nothing concerns only the Safe.
    fileprivate func concerns(_ address: Address) -> Bool {
        sender == address || (recipient == address && (amount > 0 || safeRow == nil))
    }
}

extension BlockContent {
    /// Withdrawals come after all of a block's transactions.
    var withdrawalMovements: [Movement] {
        withdrawals.map { place, recipient, amount in
            Movement(
                time: stamp.time, block: stamp.number, position: 1 << 32, part: place, address: recipient, hash: nil,
                sender: .zero, recipient: recipient, amount: amount)
        }
    }
}
