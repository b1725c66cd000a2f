import Ethereum

// These rules decide whether a stranger gains, and whether anything must come back. In each, `kind` maps goods that
// are worth the same, as the coin and its wrapped form are, to one of them.
extension Exchange {
    /// Strangers may get this share of a trade, in basis points, as their fee.
    private static let largestFee: UInt64 = 1000

    /// Returns the strangers who get more than a fee.
    func gainers(kind: (Good) -> Good, isStranger: (Place) -> Bool) -> [Place] {
        let outright: [Place] =
            beneficiaries + withdrawals.map(\.place) + returns.filter { !$0.lot.isExact }.map(\.place)
        let fixedFees: [Delivery] = returns.filter { $0.lot.isExact && isStranger($0.place) }
        let sharedFees = shares.filter { $0.basisPoints > 0 && isStranger($0.place) }
        let shared: UInt64 = sharedFees.reduce(0) { $0 + $1.basisPoints }
        let paid: [Good: Lot] = Self.sums(given, by: kind)
        let paidExactly: [Good: Lot] = Self.sums(given.filter(\.isExact), by: kind)
        let kept: [Good: Lot] = Self.sums(returns.filter { !isStranger($0.place) }.map(\.lot), by: kind)

        // A seller pays fees out of what comes in, and a buyer out of what is surely spent. A request can inflate a
        // bound, or what it hands straight back, at no cost.
        func base(of fee: Lot) -> UInt256 {
            let back: Lot? = kept[fee.good]
            guard paid[fee.good] != nil else { return fee.adding(back).amount }
            return back?.isExact == false ? 0 : (paidExactly[fee.good]?.amount ?? 0).less(back?.amount ?? 0)
        }
        let isTrade: Bool = kept.keys.contains { paid[$0] == nil }
        // A share of a good that is both given and handed back is a share of more than is traded.
        let areSharesOfTrade: Bool = sharedFees.map { kind($0.good) }.allSatisfy {
            (paid[$0] == nil) != (kept[$0] == nil)
        }
        let areFees: Bool =
            isTrade && areSharesOfTrade && shared <= Self.largestFee
            && Self.sums(fixedFees.map(\.lot), by: kind).values.allSatisfy {
                $0.amount <= base(of: $0).share(Self.largestFee - shared)
            }
        let overpaid: [Place] = areFees ? [] : fixedFees.map(\.place) + sharedFees.map(\.place)
        return (outright.filter(isStranger) + overpaid).distinct
    }

    /// Whether the exchange is a trade in which next to nothing may come back.
    func lacksMinimum(kind: (Good) -> Good, isDust: (Lot) -> Bool, isUnlimited: (Lot) -> Bool) -> Bool {
        let isTrade: Bool = beneficiaries.isEmpty && withdrawals.isEmpty
        guard isTrade else { return false }
        // A return that may cost any amount is no better than none.
        if given.contains(where: isUnlimited) { return true }
        let paid: [Good: Lot] = Self.sums(given, by: kind)
        // A good that was also given is change, unless it is all that was given and nearly all of it comes back.
        let proceeds: [Lot] = Self.sums(returns.map(\.lot), by: kind).values.filter { lot in
            guard let cost = paid[lot.good] else { return true }
            return paid.count == 1 && lot.amount >= cost.amount.share(Self.wholeInBasisPoints - Self.largestFee)
        }
        return (proceeds.isEmpty && !given.isEmpty) || (proceeds + swapReturns).contains(where: isDust)
    }

    private static func sums(_ lots: [Lot], by kind: (Good) -> Good) -> [Good: Lot] {
        let alike: [Lot] = lots.map { Lot(good: kind($0.good), amount: $0.amount, isExact: $0.isExact) }
        return Dictionary(alike.map { ($0.good, $0) }) { $0.adding($1) }
    }
}
