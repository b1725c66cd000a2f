import Ethereum

// These rules decide whether a stranger gains, and whether anything must come back.
extension Exchange {
    /// Strangers may get this share of the proceeds, in basis points, as their fee.
    private static let largestFee: UInt64 = 1000

    /// Returns the strangers who get more than a fee.
    func gainers(isStranger: (Place) -> Bool) -> [Place] {
        let outright: [Place] =
            beneficiaries + withdrawals.map(\.place) + returns.filter { !$0.lot.isExact }.map(\.place)
        let fixedFees: [Delivery] = returns.filter { $0.lot.isExact && isStranger($0.place) }
        let sharedFees = shares.filter { isStranger($0.place) }
        let shared: UInt64 = sharedFees.reduce(0) { $0 + $1.basisPoints }
        // A seller pays fees out of what comes in, and a buyer out of what goes out.
        let wholes = Dictionary((given.merged + returns.map(\.lot).merged).map { ($0.good, $0.amount) }) { max($0, $1) }
        let areFees: Bool =
            shared <= Self.largestFee
            && fixedFees.map(\.lot).merged.allSatisfy {
                $0.amount <= wholes[$0.good, default: 0].share(Self.largestFee - shared)
            }
        let overpaid: [Place] = areFees ? [] : fixedFees.map(\.place) + sharedFees.map(\.place)
        return (outright.filter(isStranger) + overpaid).distinct
    }

    /// Whether the exchange is a trade in which next to nothing may come back. `kind` maps goods that are worth the
    /// same, as the coin and its wrapped form are, to one of them.
    func lacksMinimum(kind: (Good) -> Good, isDust: (Lot) -> Bool, isUnlimited: (Lot) -> Bool) -> Bool {
        let isTrade: Bool = beneficiaries.isEmpty && withdrawals.isEmpty
        guard isTrade else { return false }
        // A return that may cost any amount is no better than none.
        if given.contains(where: isUnlimited) { return true }
        func sums(_ lots: [Lot]) -> [Lot] {
            lots.map { Lot(good: kind($0.good), amount: $0.amount, isExact: false) }.merged
        }
        let paid = Dictionary(uniqueKeysWithValues: sums(given).map { ($0.good, $0.amount) })
        // Getting back a part of what was given is change, and no return.
        let proceeds: [Lot] = sums(returns.map(\.lot)).filter {
            $0.amount >= paid[$0.good, default: 0].share(Self.wholeInBasisPoints - Self.largestFee)
        }
        return (proceeds.isEmpty && !given.isEmpty) || (proceeds + swapReturns).contains(where: isDust)
    }
}
