import Codecs
import Ethereum

// These roles take effect one by one, outside any exchange.
extension RowReader {
    func act(_ role: Role, in scope: Scope) throws {
        switch role {
        case .sends(let amount, let asset, let recipient, let owner):
            try send(
                scope.number(amount), of: good(asset, in: scope), to: scope.address(recipient),
                from: scope.value(owner).address)
        case .allows(let amount, let token, let spender):
            try inspection.allow(
                scope.address(spender), toTake: scope.number(amount), of: scope.address(token),
                source: inspection.source(caller))
        case .grants(let power, let party, let limit):
            let most: UInt256 = try scope.value(limit).bool.map { $0 ? .max : 0 } ?? scope.number(limit)
            try grant(filled(power, in: scope), to: scope.address(party), upTo: most)
        case .controls(let change):
            let sentence: String = try filled(change, in: scope)
            inspection.say(sentence)
            inspection.raiseUncountable(.controlChange, "\(sentence) This changes who controls it, or what it does.")
        case .paysGas(let limits, let price): try payGas(limits.map(scope.number), at: scope.number(price))
        case .says(let text):
            let sentence: String = try filled(text, in: scope)
            inspection.say(sentence)
        case .raises(let code, let text): try inspection.raiseUncountable(code, filled(text, in: scope))
        default: throw Unreadable()
        }
    }

    private func send(_ amount: UInt256, of good: Exchange.Good, to recipient: Address, from owner: Address?) throws {
        let source: String = inspection.source(owner)
        switch good {
        case .fungible(let id): inspection.pay(amount, of: id, to: recipient, source: source)
        case .nft(let collection, _):
            inspection.say(
                "Send \(inspection.describe(amount, of: good))\(source) to \(inspection.describe(recipient)).")
            inspection.checkBurn(recipient: recipient, of: .token(collection))
            inspection.checkDirection(of: .token(collection), to: recipient)
            inspection.count(Outflow(kind: .nft, asset: inspection.asset(collection), amount: amount, party: recipient))
        case .unnamed: throw Unreadable()
        }
    }

    private func grant(_ power: String, to party: Address, upTo limit: UInt256) {
        let name: String = inspection.describe(party)
        guard limit > 0 else { return inspection.say("No longer let \(name) \(power).") }
        let isUnlimited: Bool = inspection.isUnlimited(limit, of: contract)
        let bound: String = isUnlimited ? ", without limit" : limit > 1 ? ", up to \(limit) units" : ""
        inspection.say("Let \(name) \(power)\(bound).")
        inspection.markUncountable()
        inspection.count(Outflow(kind: .allowance, asset: inspection.asset(contract), amount: limit, party: party))
        inspection.check(spender: party, of: contract)
        if isUnlimited {
            inspection.raise(.unlimitedApproval, "\(name) could \(power), now or later, without asking again.")
        }
    }

    /// Whoever submits the operation collects this fee, so it is a way for funds to leave.
    private func payGas(_ limits: [UInt256], at price: UInt256) {
        let gas: UInt256 = limits.reduce(0) { $0.plusOrMax($1) }
        let fee: UInt256 = price == 0 ? 0 : gas.asUInt64.flatMap { try? price.times($0) } ?? .max
        inspection.show("Operation's fee, at most", inspection.describe(fee, of: .coin))
        inspection.markUncountable()
        inspection.check(fee: fee)
    }

    private func filled(_ template: String, in scope: Scope) throws -> String {
        let parts: [Substring] = template.split(separator: "{", omittingEmptySubsequences: false)
        return try parts.dropFirst().map { $0.cut(at: "}") }.reduce(String(parts[0])) { text, part in
            try text + inspection.describe(scope.required(scope.value(.path(String(part.0))).atom)) + (part.1 ?? "")
        }
    }
}
