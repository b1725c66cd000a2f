import Codecs
import Ethereum

extension Multicall3 {
    private static let coinBalance = ABIFunction(constant: "getEthBalance(address)")
    private static let aggregate = ABIFunction(constant: "aggregate3((address,bool,bytes)[]) returns ((bool,bytes)[])")

    package static func balanceCall(of owner: Address) -> Call {
        Call(to: address, data: coinBalance.calldata([.address(owner)]))
    }

    /// The first word of each call's output. It is nil where the call failed, and for all if they failed together.
    package static func words(of calls: [Call], at block: UInt64) -> Query<[UInt256?]> {
        let items: [ABIValue] = calls.map { .list([.address($0.to ?? .zero), .bool(true), .bytes($0.data)]) }
        let call: JSON = ["to": address, "data": aggregate.calldata([.list(items)]).prefixedHex]
        let unanswered: [UInt256?] = calls.map { _ in nil }
        return Query("eth_call", call, BlockTag.number(block)) { result in
            let decoding = ABIDecoding(try result.data()[...], as: aggregate.results?.map(\.type) ?? [])
            guard let results = decoding?.values.first?.list, results.count == calls.count else { return unanswered }
            return results.map { result in
                guard let pair = result.list, pair[0].bool == true, let output = pair[1].bytes else { return nil }
                return Execution.succeeded(output).word
            }
        } refused: { _ in
            unanswered
        }
    }
}
