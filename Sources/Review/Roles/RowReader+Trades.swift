import Ethereum

// These methods enter a role into the exchange.
extension RowReader {
    func trade(_ role: Role, in scope: Scope) throws {
        switch role {
        case .pays(let amount, let asset, let payer, let atMost):
            _ = try take(lot(amount, of: asset, isExact: !atMost, in: scope), from: payer, in: scope)
        case .receives(let amount, let asset, let party, let exactly):
            let lot: Exchange.Lot = try lot(amount, of: asset, isExact: exactly, in: scope)
            let place: Exchange.Place = try place(party, in: scope)
            exchange.put(lot, at: place)
            if !exactly, place != .contract, place != .pool { exchange.swapReturns.append(lot) }
        case .beneficiary(let party): exchange.beneficiaries.append(try place(party, in: scope))
        case .withdraws(let amount, let asset, let party):
            exchange.withdrawals.append(try (lot(amount, of: asset, isExact: true, in: scope), place(party, in: scope)))
        case .moves(let amount, let asset, let source, let party, let least, let result):
            let taken: Exchange.Lot? = try take(
                lot(amount, of: asset, isExact: true, in: scope), from: source, in: scope)
            let moved = try Exchange.Lot(
                good: good(result ?? asset, in: scope), amount: max(taken?.amount ?? 0, scope.number(least)),
                isExact: taken?.isExact ?? false)
            let place: Exchange.Place = try place(party, in: scope)
            let isIdleRefund: Bool = taken == nil && moved.amount == 0 && place == .caller
            if !isIdleRefund { exchange.put(moved, at: place) }
        case .shares(let share, let asset, let source, let party):
            let basisPoints: UInt64 = try min(scope.number(share).asUInt64 ?? .max, Exchange.wholeInBasisPoints)
            try exchange.share(
                basisPoints, of: good(asset, in: scope), from: place(source, in: scope), to: place(party, in: scope))
        case .settles(let asset, let payer, let most):
            let good: Exchange.Good = try good(asset, in: scope)
            let source: Exchange.Place = good == .fungible(.coin) ? .contract : try place(payer, in: scope)
            exchange.settle(good, from: source, atMost: try scope.number(most))
        case .mayOwe(let path):
            for currency in try scope.addresses(at: path) { exchange.openDebt(in: try good(currency, coin: [.zero])) }
        default: throw Unreadable()
        }
    }

    /// A token's code runs during a swap, and can sweep the router. So no minimum outlasts a later swap. An unknown
    /// token is also feared to take this swap's output and the coin, in whose place the router draws our wrapped coin.
    func swapUnguarded(through tokens: [Address], _ swap: () throws -> Void) rethrows {
        guard inspection.spend(steps: exchange.leftInContract.count) else { return }
        paidFromCoin = nil
        for good in exchange.leftInContract where good != .fungible(.coin) { exchange.doubt(good, at: .contract) }
        try swap()
        guard tokens.contains(where: { inspection.decimals(of: .token($0)) == nil }) else { return }
        for good in exchange.leftInContract { exchange.doubt(good, at: .contract) }
        if let lot = paidFromCoin {
            exchange.take(Exchange.Lot(good: lot.good, amount: lot.amount, isExact: false), from: .caller)
        }
    }

    private func take(_ lot: Exchange.Lot, from payer: Party, in scope: Scope) throws -> Exchange.Lot? {
        let coin = Exchange.Good.fungible(.coin)
        if case .callerOrCoinSent = payer, let token = inspection.wrappedCoin, lot.good == .fungible(.token(token)),
            exchange.holds(atLeast: lot.amount, of: coin)
        {
            paidFromCoin = lot
            return exchange.take(Exchange.Lot(good: coin, amount: lot.amount, isExact: lot.isExact), from: .contract)
        }
        let place: Exchange.Place = try place(payer, in: scope)
        guard place == .caller, lot.good == coin, !isMessage else { return exchange.take(lot, from: place) }
        // Whatever the arguments say, a call gives the coin that is sent with it, and gives it once.
        defer { unexplainedValue = 0 }
        return exchange.take(Exchange.Lot(good: coin, amount: unexplainedValue, isExact: lot.isExact), from: place)
    }

    private func lot(_ amount: Term, of asset: Asset, isExact: Bool, in scope: Scope) throws -> Exchange.Lot {
        try Exchange.Lot(good: good(asset, in: scope), amount: scope.number(amount), isExact: isExact)
    }

    func good(_ asset: Asset, in scope: Scope) throws -> Exchange.Good {
        switch asset {
        case .coin: return .fungible(.coin)
        case .unnamed(let text): return .unnamed(text)
        case .nft(let collection, let number):
            return try .nft(scope.address(collection), number: number.map(scope.number))
        case .wrappedCoin: return inspection.wrappedCoin.map { .fungible(.token($0)) } ?? .unnamed("the wrapped coin")
        case .token(let term, let placeholders): return try good(scope.address(term), coin: placeholders)
        }
    }

    private func good(_ token: Address, coin placeholders: [Address]) throws -> Exchange.Good {
        if placeholders.contains(token) { return .fungible(.coin) }
        // With no chain, only the placeholders count as the coin.
        guard !Token.isCoin(token, on: 0) else {
            throw Unreadable(reason: "\(token) is no token, and does not stand for the coin there")
        }
        return .fungible(.token(token))
    }

    private func place(_ party: Party, in scope: Scope) throws -> Exchange.Place {
        switch party {
        case .caller, .callerOrCoinSent: return .caller
        case .contract: return .contract
        case .pool: return .pool
        case .callerIf(let flag): return try scope.number(flag) == 0 ? .contract : .caller
        case .aliased(let term):
            return try [1: .caller, 2: .contract][scope.number(term)] ?? place(.address(term), in: scope)
        case .address(let term):
            // Only the caller can be absent, in a request that names no signer.
            guard try scope.value(term) != .absent else { return .caller }
            let address: Address = try scope.address(term)
            return address == caller ? .caller : address == contract ? .contract : .account(address)
        }
    }
}
