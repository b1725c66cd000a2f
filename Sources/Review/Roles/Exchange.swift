import Ethereum

/// An exchange follows funds through a call or an order: the most that we give, and the least that reaches whom.
struct Exchange {
    enum Good: Hashable {
        case fungible(AssetID)
        case nft(Address, number: UInt256?)
        case unnamed(String)
    }

    enum Place: Hashable {
        case caller
        case contract
        case pool
        case account(Address)
    }

    /// An amount that is not exact is a bound: the most of what we give or owe, and the least of anything else.
    struct Lot {
        let good: Good
        var amount: UInt256
        var isExact: Bool
    }

    typealias Delivery = (lot: Lot, place: Place)

    static let wholeInBasisPoints: UInt64 = 10_000

    private(set) var given: [Lot] = []
    private(set) var returns: [Delivery] = []
    private(set) var shares: [(basisPoints: UInt64, good: Good, place: Place)] = []
    var withdrawals: [Delivery] = []
    var beneficiaries: [Place] = []
    /// These are the returns of single swaps that go straight out, which no later step can check.
    var swapReturns: [Lot] = []
    private var holdings: [Place: [Good: Lot]] = [:]
    private var sharedOut: [Place: [Good: UInt64]] = [:]
    private var debts: [Good: Lot] = [:]
    /// Any amount of these may be owed, whatever `debts` says.
    private var openDebts: Set<Good> = []

    var isEmpty: Bool {
        given.isEmpty && returns.isEmpty && shares.isEmpty && withdrawals.isEmpty && beneficiaries.isEmpty
            && leftInContract.isEmpty
    }

    /// The next caller can take what a router still holds. The pool manager fails unless it ends up with nothing.
    var leftInContract: [Good] { Array(holdings[.contract, default: [:]].keys) }

    func holds(atLeast amount: UInt256, of good: Good) -> Bool { holdings[.contract]?[good]?.amount ?? 0 >= amount }

    /// Returns what was taken, or nil if all of something was asked for and there is none.
    @discardableResult
    mutating func take(_ lot: Lot, from place: Place) -> Lot? {
        guard place == .contract || place == .pool else {
            if lot.amount > 0 { given.append(lot) }
            return lot
        }
        var held: Lot? = holdings[place]?.removeValue(forKey: lot.good)
        if let basisPoints = sharedOut[place]?.removeValue(forKey: lot.good), let whole = held?.amount {
            held = Lot(good: lot.good, amount: whole.share(Self.wholeInBasisPoints - basisPoints), isExact: false)
        }
        guard lot.amount.fits(bits: 255) else { return held }
        let isExact: Bool = lot.isExact && held?.isExact != false
        if place == .pool, let lacking = lot.amount.minus(held?.amount ?? 0), lacking > 0 {
            debts[lot.good] = Lot(good: lot.good, amount: lacking, isExact: isExact).adding(debts[lot.good])
        } else if let held, held.amount > lot.amount || !isExact {
            holdings[place]?[lot.good] = Lot(good: lot.good, amount: held.amount.less(lot.amount), isExact: isExact)
        }
        return lot
    }

    mutating func put(_ lot: Lot, at place: Place) {
        guard place == .contract || place == .pool else { return returns.append((lot, place)) }
        var rest: Lot = lot
        if place == .pool, openDebts.contains(lot.good) {
            rest = Lot(good: lot.good, amount: 0, isExact: false)
        } else if place == .pool, let debt = debts.removeValue(forKey: lot.good) {
            rest = Lot(good: lot.good, amount: lot.amount.less(debt.amount), isExact: lot.isExact && debt.isExact)
            if debt.amount > lot.amount {
                debts[lot.good] = Lot(good: lot.good, amount: debt.amount.less(lot.amount), isExact: rest.isExact)
            }
        }
        guard rest.amount > 0 || !rest.isExact else { return }
        holdings[place, default: [:]][lot.good] = rest.adding(holdings[place]?[lot.good])
    }

    mutating func share(_ basisPoints: UInt64, of good: Good, from source: Place, to place: Place) {
        let sum: UInt64 = basisPoints + (sharedOut[source]?[good] ?? 0)
        sharedOut[source, default: [:]][good] = min(sum, Self.wholeInBasisPoints)
        shares.append((basisPoints, good, place))
    }

    /// What is held there may have gone, in whole or in part.
    mutating func doubt(_ good: Good, at place: Place) {
        guard holdings[place]?[good] != nil else { return }
        holdings[place]?[good] = Lot(good: good, amount: 0, isExact: false)
    }

    mutating func openDebt(in good: Good) {
        openDebts.insert(good)
        doubt(good, at: .pool)
    }

    /// A debt whose size is not known counts as the most that the settlement would pay.
    mutating func settle(_ good: Good, from place: Place, atMost limit: UInt256) {
        let debt: Lot? = debts.removeValue(forKey: good)
        if openDebts.remove(good) == nil, let debt {
            take(debt, from: place)
        } else if place == .contract {
            doubt(good, at: place)
        } else {
            take(Lot(good: good, amount: limit, isExact: false), from: place)
        }
    }
}

extension Exchange.Lot {
    func adding(_ other: Self?) -> Self {
        Self(good: good, amount: amount.plusOrMax(other?.amount ?? 0), isExact: isExact && other?.isExact != false)
    }
}

extension [Exchange.Lot] {
    /// Adds up the lots of each good, in the order in which the goods first appear.
    var merged: [Exchange.Lot] {
        let sums = Dictionary(map { ($0.good, $0) }) { $0.adding($1) }
        return map(\.good).distinct.compactMap { sums[$0] }
    }
}

extension UInt256 {
    func less(_ other: UInt256) -> UInt256 { minus(other) ?? 0 }

    /// Rounds down. The share is at most the whole, so nothing overflows.
    func share(_ basisPoints: UInt64) -> UInt256 {
        let (quotient, remainder) = divided(by: Exchange.wholeInBasisPoints)
        let rest = UInt256(remainder * basisPoints / Exchange.wholeInBasisPoints)
        return ((try? quotient.times(basisPoints)) ?? .max).plusOrMax(rest)
    }
}
