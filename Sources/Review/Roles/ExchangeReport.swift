import Ethereum

/// Turns a finished exchange into its sentences, outflows and findings.
struct ExchangeReport {
    private let exchange: Exchange
    private let verb: String
    private let reader: RowReader
    private var inspection: Inspection { reader.inspection }

    init(_ exchange: Exchange, verb: String, reader: RowReader) {
        self.exchange = exchange
        self.verb = verb
        self.reader = reader
    }

    func deliver() {
        let gainers: [Exchange.Place] = exchange.gainers(kind: kind, isStranger: isStranger)
        if inspection.keepsText { word(gainers: gainers) }
        countOutflows(to: gainers.first.flatMap(address) ?? reader.contract)
        checkGoodsAndParties()
        if !exchange.returns.allSatisfy({ isKnown($0.lot.good) }) { inspection.hasUnknownReturn = true }
        for gainer in gainers {
            inspection.raise(
                .strangerBenefits, "What you give benefits \(describe(gainer)), which is not a contact or your own.")
        }
        if !exchange.leftInContract.isEmpty {
            inspection.raise(
                .strangerBenefits, "Funds may be left in \(describe(.contract)), where someone else can take them.")
        }
        if exchange.lacksMinimum(kind: kind, isDust: inspection.isDust, isUnlimited: isUnlimited) {
            inspection.raiseNoMinimum()
        }
    }

    private func countOutflows(to party: Address) {
        inspection.deal(with: reader.contract)
        for lot in exchange.given.merged { count(lot, to: party, isTakenLater: reader.isMessage) }
        for (lot, place) in exchange.withdrawals {
            if let recipient = address(place), recipient != inspection.account {
                count(lot, to: recipient, isTakenLater: false)
            }
        }
    }

    private func count(_ lot: Exchange.Lot, to party: Address, isTakenLater: Bool) {
        let (kind, id): (Outflow.Kind, AssetID)
        switch lot.good {
        case .fungible(let fungible): (kind, id) = (.payment, fungible)
        case .nft(let collection, _): (kind, id) = (.nft, .token(collection))
        case .unnamed: return inspection.markUncountable()
        }
        inspection.count(
            Outflow(
                kind: isTakenLater ? .allowance : kind, asset: inspection.asset(id), amount: lot.amount, party: party))
        if isTakenLater, isUnlimited(lot) {
            inspection.raise(
                .unlimitedApproval, "The order lets any amount of \(inspection.describe(lot.good)) be taken.")
        }
    }

    private func isUnlimited(_ lot: Exchange.Lot) -> Bool {
        guard case .fungible(.token(let token)) = lot.good else { return false }
        return inspection.isUnlimited(lot.amount, of: token)
    }

    private func isKnown(_ good: Exchange.Good) -> Bool {
        switch good {
        case .fungible(let id): inspection.decimals(of: id) != nil
        case .nft(let collection, _): inspection.decimals(of: .token(collection)) != nil
        case .unnamed: false
        }
    }

    private func checkGoodsAndParties() {
        let deliveries: [Exchange.Delivery] = exchange.returns + exchange.withdrawals
        for good in (exchange.given + deliveries.map(\.lot)).map(\.good).distinct {
            if case .fungible(.token(let token)) = good { inspection.inspect(token: token) }
        }
        for recipient in (deliveries.map(\.place) + exchange.beneficiaries).distinct.compactMap(address) {
            inspection.checkLikeness(of: recipient)
            // Another contract may take the zero address for the caller, or for no referrer.
            if reader.isDeployed || recipient != .zero { inspection.checkBurn(recipient: recipient, of: .coin) }
        }
    }

    /// The first sentence says what we give, the least that comes back, and to whom.
    private func word(gainers: [Exchange.Place]) {
        let given: [Exchange.Lot] = exchange.given.merged
        let goodsGiven = Set(given.map { kind($0.good) })
        let isFee: (Exchange.Place) -> Bool = { [gainers = Set(gainers)] in isStranger($0) && !gainers.contains($0) }
        let returns = exchange.returns.filter { !isFee($0.place) }
        let proceeds = returns.filter { $0.lot.amount > 0 || !goodsGiven.contains(kind($0.lot.good)) }
        let gift: String = list(given) { $0.isExact ? "" : "up to " } + inspection.source(reader.caller)
        let contract: String = describe(.contract)
        if !exchange.withdrawals.isEmpty {
            inspection.say("\(verb) \(list(exchange.withdrawals)), from \(contract).")
        } else if !exchange.beneficiaries.isEmpty {
            let names: String = exchange.beneficiaries.distinct.map(describe).joined(separator: " and ")
            inspection.say("\(verb)\(given.isEmpty ? "" : " " + gift) for \(names), at \(contract).")
        } else {
            let proceedsText: String = proceeds.isEmpty ? "nothing" : list(proceeds, bound: "at least ")
            inspection.say(
                "\(verb) \(given.isEmpty ? "nothing of yours" : gift) for \(proceedsText), through \(contract).")
            if !proceeds.isEmpty, proceeds.allSatisfy({ isStranger($0.place) }) {
                inspection.say("Nothing comes back to you.")
            }
            if let rate = rate(of: given, for: proceeds.map(\.lot).merged) { inspection.say(rate) }
        }
        let fees: [Exchange.Delivery] = exchange.returns.filter { isFee($0.place) }
        if !fees.isEmpty { inspection.say("Fees: \(list(fees)).") }
        for (basisPoints, good, place) in exchange.shares {
            let percent: String = Denomination(symbol: "", decimals: 2).number(UInt256(basisPoints))
            inspection.say("\(percent)% of \(inspection.describe(good)) goes to \(describe(place)).")
        }
    }

    private func list(_ lots: [Exchange.Lot], bound: (Exchange.Lot) -> String) -> String {
        lots.map { bound($0) + inspection.describe($0.amount, of: $0.good) }.joined(separator: " and ")
    }

    private func list(_ deliveries: [Exchange.Delivery], bound: String = "") -> String {
        let lots: [Exchange.Place: [Exchange.Delivery]] = Dictionary(grouping: deliveries, by: \.place)
        return deliveries.map(\.place).distinct.map {
            let amounts: String = list(lots[$0, default: []].map(\.lot).merged) { lot in
                if case .nft = lot.good { "" } else { bound }
            }
            return "\(amounts) to \(describe($0))"
        }.joined(separator: ", and ")
    }

    /// The rate is rounded, and only there to be compared with a price from elsewhere.
    private func rate(of given: [Exchange.Lot], for proceeds: [Exchange.Lot]) -> String? {
        guard given.count == 1, proceeds.count == 1 else { return nil }
        let sides: [(count: Double, symbol: String)] = (given + proceeds).compactMap { lot in
            guard case .fungible(let id) = lot.good,
                let unit = inspection.directory.denomination(of: inspection.asset(id))
            else { return nil }
            return Double(unit.number(lot.amount)).map { ($0, unit.symbol) }
        }.sorted { $0.count < $1.count }
        guard sides.count == 2, sides[0].count > 0,
            let price = UInt64(exactly: (sides[1].count / sides[0].count * 10_000).rounded())
        else { return nil }
        let text: String = Denomination(symbol: sides[1].symbol, decimals: 4).format(UInt256(price))
        return "At worst, the rate is about \(text) for 1 \(sides[0].symbol)."
    }

    private func kind(_ good: Exchange.Good) -> Exchange.Good {
        inspection.wrappedCoin.map { .fungible(.token($0)) } == good ? .fungible(.coin) : good
    }

    private func address(_ place: Exchange.Place) -> Address? {
        switch place {
        case .caller: reader.caller
        case .contract, .pool: reader.contract
        case .account(let address): address
        }
    }

    private func isStranger(_ place: Exchange.Place) -> Bool { address(place).map(inspection.isOutsider) ?? false }

    private func describe(_ place: Exchange.Place) -> String { address(place).map(inspection.describe) ?? "the signer" }
}
