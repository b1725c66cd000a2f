import Codecs
import Envelope
import Ethereum

/// The most of one asset that a batch can cost in one way.
package struct Total: Hashable, Sendable {
    package enum Kind: String, CaseIterable, Sendable {
        case payment
        case nft
        case allowance
        case fee
    }

    fileprivate struct Key: Hashable {
        let kind: Kind
        let asset: Asset
    }

    package let kind: Kind
    package let asset: Asset
    /// The largest number stands for any sum that does not fit.
    package let amount: UInt256

    func json(directory: Directory) -> JSON {
        let denomination: Denomination? = kind == .nft ? nil : directory.denomination(of: asset)
        return [
            "kind": kind.rawValue, "chainId": asset.chainID, "token": asset.token, "symbol": denomination?.symbol,
            "decimals": denomination?.decimals, "amount": amount,
        ]
    }
}

extension BatchReview {
    /// By kind, then in order of appearance. Requests that share a nonce count once, at their largest.
    package var totals: [Total] {
        var order: [Total.Key] = []
        var sums: [Total.Key: UInt256] = [:]
        for payment in payments {
            var worst: [Total.Key: UInt256] = [:]
            for index in payment {
                var own: [Total.Key: UInt256] = [:]
                for (key, amount) in reviews[index].costs {
                    if sums[key] == nil {
                        order.append(key)
                        sums[key] = 0
                    }
                    own[key] = own[key, default: 0].plusOrMax(amount)
                }
                worst = worst.isEmpty ? own : worst.merging(own, uniquingKeysWith: max)
            }
            sums.merge(worst) { $0.plusOrMax($1) }
        }
        return Total.Kind.allCases.flatMap { kind in
            order.filter { $0.kind == kind }.map { Total(kind: kind, asset: $0.asset, amount: sums[$0, default: 0]) }
        }
    }
}

extension Review {
    fileprivate var costs: [(Total.Key, UInt256)] {
        let sent: [(Total.Key, UInt256)] = outflows.map {
            (Total.Key(kind: Total.Kind($0.kind), asset: $0.asset), $0.amount)
        }
        guard let transaction = request.payload.transaction else { return sent }
        return sent + [
            (Total.Key(kind: .fee, asset: Asset(chainID: chainID, token: nil)), transaction.worstCaseFeeOrMax)
        ]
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
