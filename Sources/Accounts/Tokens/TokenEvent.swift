import Codecs
import Database
import Ethereum
import Node

/// What a log claims about tokens. Any contract can emit any log, so it is only as good as its contract.
package struct TokenEvent {
    package enum Kind: String, CaseIterable, JSONReadable, Storable {
        case transfer
        /// WETH's deposits and withdrawals, which it logs in place of a transfer.
        case wrapping
        case erc721
        case erc1155
        case allowance
        case permit2
        case nftApproval = "nft"
        case operatorApproval = "operator"

        package var isMovement: Bool { [.transfer, .wrapping, .erc721, .erc1155].contains(self) }
    }

    package let kind: Kind
    package let token: Address
    /// The sender, or the owner who approves.
    package let from: Address
    /// The recipient, or the spender.
    package let to: Address
    package var amount: UInt256 = 1
    /// An NFT's id.
    package var item: UInt256?
}

extension TokenEvent {
    private static let transfer: ABIFunction = ERC20.transferEvent
    private static let approval = ABIFunction(constant: "Approval(address,address,uint256)")
    private static let approvalForAll = ABIFunction(constant: "ApprovalForAll(address,address,bool)")
    private static let single = ABIFunction(constant: "TransferSingle(address,address,address,uint256,uint256)")
    private static let batch = ABIFunction(constant: "TransferBatch(address,address,address,uint256[],uint256[])")
    private static let deposit = ABIFunction(constant: "Deposit(address,uint256)")
    private static let withdrawal = ABIFunction(constant: "Withdrawal(address,uint256)")
    private static let permit2Approval = ABIFunction(constant: "Approval(address,address,address,uint160,uint48)")
    private static let permit2Permit = ABIFunction(constant: "Permit(address,address,address,uint160,uint48,uint48)")
    /// EIP-7708 logs coin payments as transfers of this address, which is no token.
    package static let coinLogger = Address(constant: "0xfffffffffffffffffffffffffffffffffffffffe")

    /// Between them they find every event that names one of the addresses as owner, sender or recipient.
    package static func filters(for addresses: [Address]) -> [LogFilter] {
        let byOwner: [ABIFunction] = [
            transfer, approval, approvalForAll, deposit, withdrawal, permit2Approval, permit2Permit,
        ]
        return LogFilter.all(byOwner, naming: addresses, at: 1)
            + LogFilter.all([transfer, single, batch], naming: addresses, at: 2)
            + LogFilter.all([single, batch], naming: addresses, at: 3)
    }

    /// None if the log is not shaped as its standard says.
    package static func all(in log: Log) -> [TokenEvent] {
        guard let topic = log.topics.first, log.contract != coinLogger else { return [] }
        let names: [Address] = log.topics.dropFirst().map(Address.init(lastBytesOf:))
        let words: [UInt256] = log.data.chunks(of: 32).filter { $0.count == 32 }.compactMap { UInt256(bigEndian: $0) }
        let id: UInt256? = log.topics.last.flatMap { UInt256(bigEndian: $0.bytes) }
        func event(_ kind: Kind, _ from: Address, _ to: Address, _ amount: UInt256, _ item: UInt256? = nil)
            -> [TokenEvent]
        {
            [TokenEvent(kind: kind, token: log.contract, from: from, to: to, amount: amount, item: item)]
        }

        switch (topic, names.count, words.count) {
        case (transfer.topic, 2, 1...): return event(.transfer, names[0], names[1], words[0])
        case (transfer.topic, 3, 0): return event(.erc721, names[0], names[1], 1, id)
        case (approval.topic, 2, 1...): return event(.allowance, names[0], names[1], words[0])
        case (approval.topic, 3, 0): return event(.nftApproval, names[0], names[1], 1, id)
        case (approvalForAll.topic, 2, 1): return event(.operatorApproval, names[0], names[1], words[0])
        case (deposit.topic, 1, 1): return event(.wrapping, .zero, names[0], words[0])
        case (withdrawal.topic, 1, 1): return event(.wrapping, names[0], .zero, words[0])
        case (single.topic, 3, 2): return event(.erc1155, names[1], names[2], words[1], words[0])
        case (batch.topic, 3, _):
            let lists = ABIDecoding(log.data[...], as: batch.parameters.suffix(2).map(\.type))?.values
            return zip(lists?[0].list ?? [], lists?[1].list ?? []).flatMap {
                event(.erc1155, names[1], names[2], $1.uint ?? 0, $0.uint)
            }
        case (permit2Approval.topic, 3, 2), (permit2Permit.topic, 3, 3):
            guard log.contract == Permit2.address else { return [] }
            return [TokenEvent(kind: .permit2, token: names[1], from: names[0], to: names[2], amount: words[0])]
        default: return []
        }
    }
}

extension [TokenEvent] {
    /// The tokens that log a transfer from or to nobody here. Their `wrapping` events would count that twice.
    package var mintedOrBurned: Set<Address> {
        Set(filter { $0.kind == .transfer && [$0.from, $0.to].contains(.zero) }.map(\.token))
    }
}
