import Codecs
import Ethereum
import Node

/// What the node and the store show about one nonce of one sender.
enum NonceEvidence {
    /// The nonce is unused as of the node's latest block.
    case unused(PoolEvidence)
    /// This transaction used the nonce.
    case mined(Mined)
    /// The nonce is used, and the node cannot give the receipt yet.
    case awaitingReceipt
    /// The nonce is used, and the node cannot show by which transaction.
    case usedByUnknown
}

/// What a node holds for a nonce that is not used yet.
struct PoolEvidence {
    /// The number of the node's latest block.
    var head: UInt64
    /// The ids of the attempts that the node returned when it was asked for their hashes.
    var pooled: Set<UUID> = []
    /// The ids of the attempts about which the node could not tell, since it is still indexing.
    var undecided: Set<UUID> = []
}

/// A transaction whose signature we have checked, and what its receipt says.
struct Mined {
    let signed: SignedTransaction
    let block: UInt64
    var succeeded: Bool = true
    /// The token transfers that its logs show leaving its sender.
    var transfers: [Transfer] = []
    var isFinal: Bool = false
    var gasUsed: UInt64?

    /// A call keeps back a 64th of its gas, so a contract behind a proxy runs out with that much left.
    var ranOutOfGas: Bool {
        let limit: UInt64 = signed.transaction.gas
        return !succeeded && (gasUsed ?? 0) >= limit - limit / 64
    }
}

extension Mined {
    init(_ signed: SignedTransaction, from sender: Address, receipt: Receipt, isFinal: Bool) {
        self.init(
            signed: signed, block: receipt.block, succeeded: receipt.succeeded,
            transfers: receipt.logs.compactMap { Transfer(loggedIn: $0, from: sender) }, isFinal: isFinal,
            gasUsed: receipt.gasUsed)
    }

    /// How much of the transfer's token reached its recipient. It is nil if the token logged no such transfer.
    func amountReceived(of transfer: Transfer) -> UInt256? {
        let logged = transfers.filter { $0.asset == transfer.asset && $0.recipient == transfer.recipient }
        return logged.isEmpty ? nil : logged.reduce(UInt256(0)) { $0.plusOrMax($1.amount) }
    }
}

extension Transfer {
    /// Gives nil unless the log shows a token leaving `sender`.
    init?(loggedIn log: Log, from sender: Address) {
        let isTransferEvent = log.topics.count == 3 && log.topics[0] == ERC20.transferEvent.topic
        guard isTransferEvent, log.topics[1].bytes == sender.word,
            let recipient = Address(exactly: Bytes(log.topics[2].bytes.suffix(20))),
            let amount = UInt256(bigEndian: log.data.prefix(32))
        else { return nil }
        self.init(recipient: recipient, asset: .token(log.contract), amount: amount)
    }
}
