import Envelope
import Ethereum
import Failures
import Platform
import Review

/// What the transactions of a payroll share, so that it is said once, and how one of them departs from that.
struct SharedTerms {
    /// One signature's price, without its gas limit.
    private struct Offer: Hashable {
        let fees: Transaction.Fees
        let isCancel: Bool
    }

    /// What the terms need to know of a plain payment.
    private struct Payment {
        let review: Review
        let kind: Transaction.Kind
        let nonce: UInt64
        let gas: UInt64
        let asset: AssetID
        private(set) var mostGas: UInt64
        private(set) var offers: [Offer]

        init?(_ group: FeeBumpGroup) {
            guard let (transaction, transfer) = group.first.plainPayment else { return nil }
            (review, kind, nonce) = (group.first, transaction.kind, transaction.nonce)
            (gas, mostGas, asset) = (transaction.gas, transaction.gas, transfer.asset)
            offers = [Offer(fees: transaction.fees, isCancel: false)]
            for alternative in group.others {
                guard let other = alternative.request.payload.transaction else { continue }
                offers.append(Offer(fees: other.fees, isCancel: alternative.isCancel))
                mostGas = max(mostGas, other.gas)
            }
        }
    }

    private let groups: [FeeBumpGroup]
    private let kind: Transaction.Kind
    private let nonces: [UInt64]
    private let usualOffers: [Offer]
    /// These reviews' payments have other prices than the usual ones, or may use twice the gas of their like.
    private let unusual: Set<ObjectIdentifier>

    /// Gives nil unless the groups are plain payments with one sender and one type.
    init?(of groups: [FeeBumpGroup]) {
        let payments: [Payment] = Parallel.map(groups, Payment.init).compactMap(\.self)
        guard let first = payments.first,
            payments.allSatisfy({ $0.review.request.from == first.review.request.from && $0.kind == first.kind })
        else { return nil }
        let counts: [[Offer]: Int] = payments.reduce(into: [:]) { $0[$1.offers, default: 0] += 1 }
        let most: Int? = counts.values.max()
        let usual: [Offer] = payments.first { counts[$0.offers] == most }?.offers ?? []
        let leastGas: [AssetID: UInt64] = Dictionary(payments.map { ($0.asset, $0.gas) }, uniquingKeysWith: min)
        self.groups = groups
        kind = first.kind
        nonces = payments.map(\.nonce)
        usualOffers = usual
        let departing: [Payment] = payments.filter {
            $0.offers != usual || $0.mostGas / 2 > leastGas[$0.asset, default: 0]
        }
        unusual = Set(departing.map { ObjectIdentifier($0.review) })
    }

    func fields(directory: ReviewIndex) -> [Review.Field] {
        let from: String = groups[0].first.request.from.map(directory.describe) ?? "an account that is not named"
        let spans: String = nonces.spans(naming: \.description) { $1 > $0 && $1 - $0 == 1 }
        let cap: String = Denomination.gwei.format(usualOffers.map(\.fees.cap).max() ?? 0)
        let cancels: Int = usualOffers.count(where: \.isCancel)
        let ladder: [String] = [(usualOffers.count - 1 - cancels, "fee bump"), (cancels, "cancel")]
            .filter { $0.0 > 0 }.map { pluralized($0.0, $0.1) }
        let each: String = ladder.isEmpty ? "" : ", each with \(ladder.joined(separator: " and "))"
        let terms: String = "\(spans)\(each), at up to \(cap)"
        return [("From", "\(from), type \(kind.rawValue)"), ("Nonces", terms)] + sharedClaims
    }

    /// Returns the group's own prices if they are unusual.
    func differences(of group: FeeBumpGroup) -> [String] {
        guard unusual.contains(ObjectIdentifier(group.first)), let (transaction, _) = group.first.plainPayment else {
            return []
        }
        return group.prices(startingWith: transaction)
    }

    private var sharedClaims: [Review.Field] {
        func shared(_ claim: (Claims) -> String?) -> String? {
            let value: String? = claim(groups[0].first.request.claims)
            return groups.allSatisfy { claim($0.first.request.claims) == value } ? value : nil
        }

        return Claims(memo: shared(\.memo), origin: shared(\.origin), title: shared(\.title)).fields
    }
}
