import Envelope
import Ethereum
import Failures
import Platform
import Review

/// What the transactions of a payroll share, so that it is said once, and how one of them departs from that.
struct SharedTerms {
    /// One signature's price, without its gas limit.
    private struct Offer: Hashable {
        let cap: UInt256
        let tip: UInt256
        let isCancel: Bool
    }

    /// What the terms need to know of a plain payment.
    private struct Payment {
        let kind: Transaction.Kind
        let nonce: UInt64
        let gas: UInt64
        let asset: AssetID

        init?(_ group: FeeBumpGroup) {
            guard let (transaction, transfer) = group.first.plainPayment else { return nil }
            (kind, nonce, gas, asset) = (transaction.kind, transaction.nonce, transaction.gas, transfer.asset)
        }
    }

    private let groups: [FeeBumpGroup]
    private let kind: Transaction.Kind
    private let nonces: [UInt64]
    private let usualOffers: [Offer]
    private let leastGas: [AssetID: UInt64]

    /// Gives nil unless the groups are plain payments with one sender and one type.
    init?(of groups: [FeeBumpGroup]) {
        let payments: [Payment] = Parallel.map(groups, Payment.init).compactMap(\.self)
        guard let request = groups.first?.first.request, let kind = payments.first?.kind,
            groups.allSatisfy({ $0.first.request.from == request.from }),
            payments.allSatisfy({ $0.kind == kind })
        else { return nil }
        let offers: [[Offer]] = Parallel.map(groups, Self.offers)
        let counts: [[Offer]: Int] = Dictionary(offers.map { ($0, 1) }, uniquingKeysWith: +)
        self.groups = groups
        self.kind = kind
        nonces = payments.map(\.nonce)
        let most: Int? = counts.values.max()
        usualOffers = offers.first { counts[$0] == most } ?? []
        leastGas = Dictionary(payments.map { ($0.asset, $0.gas) }, uniquingKeysWith: min)
    }

    func fields(directory: ReviewIndex) -> [Review.Field] {
        let from: String = groups[0].first.request.from.map(directory.describe) ?? "an account that is not named"
        let spans: String = nonces.spans(naming: \.description) { $1 > $0 && $1 - $0 == 1 }
        let cap: String = Denomination.gwei.format(usualOffers.map(\.cap).max() ?? 0)
        let cancels: Int = usualOffers.count(where: \.isCancel)
        let ladder: [String] = [(usualOffers.count - 1 - cancels, "fee bump"), (cancels, "cancel")]
            .filter { $0.0 > 0 }.map { pluralized($0.0, $0.1) }
        let each: String = ladder.isEmpty ? "" : ", each with \(ladder.joined(separator: " and "))"
        let terms: String = "\(spans)\(each), at up to \(cap)"
        return [("From", "\(from), type \(kind.rawValue)"), ("Nonces", terms)] + sharedClaims
    }

    /// Returns the group's own prices if they are not the usual ones, or if it may use twice the gas of its like.
    func differences(of group: FeeBumpGroup) -> [String] {
        guard let (transaction, transfer) = group.first.plainPayment else { return [] }
        let mostGas: UInt64 = ([group.first] + group.others).compactMap(\.request.payload.transaction?.gas).max() ?? 0
        let isUsual: Bool = Self.offers(of: group) == usualOffers && mostGas / 2 <= leastGas[transfer.asset, default: 0]
        return isUsual ? [] : group.prices(startingWith: transaction)
    }

    private var sharedClaims: [Review.Field] {
        func shared(_ claim: (Claims) -> String?) -> String? {
            let value: String? = claim(groups[0].first.request.claims)
            return groups.allSatisfy { claim($0.first.request.claims) == value } ? value : nil
        }

        return Claims(memo: shared(\.memo), origin: shared(\.origin), title: shared(\.title)).fields
    }

    private static func offers(of group: FeeBumpGroup) -> [Offer] {
        ([group.first] + group.others).compactMap { review in
            review.request.payload.transaction.map {
                Offer(cap: $0.fees.cap, tip: $0.fees.tip, isCancel: review.isCancel)
            }
        }
    }
}
