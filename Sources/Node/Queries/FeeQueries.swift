import Codecs
import Ethereum

package struct FeeHistory: JSONReadable, Sendable {
    package let nextBaseFee: UInt256?
    /// The median tip of each recent block. An empty block has zero.
    package let tips: [UInt256]

    package init(json: JSON) throws {
        nextBaseFee = try json.required("baseFeePerGas") { try $0.elements { try $0.quantity() } }.last
        tips =
            try json.optional("reward") { try $0.elements { try $0.elements { try $0.quantity() } } }?.compactMap(
                \.first) ?? []
    }
}

extension Query<FeeHistory?> {
    /// The history is nil if the node does not offer it.
    package static var feeHistory: Query {
        Query("eth_feeHistory", UInt64(20).quantity, BlockTag.latest, [50], read: FeeHistory.init(json:)) { _ in
            .some(nil)
        }
    }
}

// These queries give nil if the node does not offer the method.
extension Query<UInt256?> {
    package static var suggestedTip: Query { optionalQuantity("eth_maxPriorityFeePerGas") }
    package static var gasPrice: Query { optionalQuantity("eth_gasPrice") }

    private static func optionalQuantity(_ method: String) -> Query {
        Query(method, read: { try $0.quantity() }, refused: { _ in .some(nil) })
    }
}

/// The contract that prices what an OP-stack chain charges on top of gas. No signed field limits that charge.
package enum GasPriceOracle {
    private static let address = Address(constant: "0x420000000000000000000000000000000000000F")
    private static let dataFee = ABIFunction(constant: "getL1Fee(bytes)")
    private static let operatorFee = ABIFunction(constant: "getOperatorFee(uint256)")

    package static var isPresent: Query<Bool> { Query.code(of: address).map { !$0.isEmpty } }

    /// Today's data fee, with the operator's fee where the chain has one.
    package static func l1Fee(for transaction: Transaction) -> Query<UInt256> {
        let data = Query.call(Call(to: address, data: dataFee.calldata([.bytes(transaction.unsignedBytes)])))
        let operation = Query.call(Call(to: address, data: operatorFee.calldata([.uint(UInt256(transaction.gas))])))
        return data.and(operation).map { data, operation in
            guard let fee = data.word else { throw data.failure(toRead: "the L1 data fee", of: address) }
            return try fee.plus(operation.word ?? 0)
        }
    }
}
