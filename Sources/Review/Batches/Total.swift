import Codecs
import Ethereum

/// A total is the most of one asset that a batch can cost in one way, such as in fees.
package struct Total: Hashable, Sendable {
    package enum Kind: String, CaseIterable, Sendable {
        case payment
        case nft
        case allowance
        case fee
    }

    fileprivate struct Key: Hashable {
        let kind: Kind
        let asset: ChainAsset
    }

    package let kind: Kind
    package let asset: ChainAsset
    /// The largest number stands for any sum that does not fit.
    package let amount: UInt256

    func json(directory: ReviewIndex) -> JSON {
        let denomination: Denomination? = kind == .nft ? nil : directory.denomination(of: asset)
        return [
            "kind": kind.rawValue, "chainId": asset.chainID, "token": asset.id, "symbol": denomination?.symbol,
            "decimals": denomination?.decimals, "amount": amount,
        ]
    }
}

extension BatchReview {
    /// The totals are sorted by kind, then by first appearance. Requests that share a nonce count once, at their
    /// largest.
    package var totals: [Total] {
        var order: [Total.Key] = []
        var sums: [Total.Key: UInt256] = [:]
        for group in nonceGroups {
            for (key, amount) in worstCosts(of: group) {
                sums[key, default: 0].addOrMax(amount)
                if sums.count > order.count { order.append(key) }
            }
        }
        return Total.Kind.allCases.flatMap { kind in
            order.filter { $0.kind == kind }.map { Total(kind: kind, asset: $0.asset, amount: sums[$0, default: 0]) }
        }
    }

    private func worstCosts(of payment: [Int]) -> [(Total.Key, UInt256)] {
        if payment.count == 1 { return reviews[payment[0]].costs }
        var order: [Total.Key] = []
        var worst: [Total.Key: UInt256] = [:]
        for index in payment {
            let costs: [(Total.Key, UInt256)] = reviews[index].costs
            order += costs.map(\.0)
            worst.merge(Dictionary(costs) { $0.plusOrMax($1) }, uniquingKeysWith: max)
        }
        return order.compactMap { key in worst.removeValue(forKey: key).map { (key, $0) } }
    }
}

extension Review {
    fileprivate var costs: [(Total.Key, UInt256)] {
        var costs: [(Total.Key, UInt256)] = []
        costs.reserveCapacity(outflows.count + 1)
        for outflow in outflows {
            costs.append((Total.Key(kind: Total.Kind(outflow.kind), asset: outflow.asset), outflow.amount))
        }
        if nonce != nil { costs.append((Total.Key(kind: .fee, asset: ChainAsset(chainID: chainID, id: .coin)), fee)) }
        return costs
    }
}

extension Total.Kind {
    fileprivate init(_ kind: Outflow.Kind) {
        switch kind {
        case .payment: self = .payment
        case .nft: self = .nft
        case .allowance: self = .allowance
        }
    }
}
