import Ethereum

// Every payment and allowance goes through these checks, however it is asked for.
extension Inspection {
    /// Some tokens keep an allowance in 96 bits, and take the largest such number for no limit.
    private static let largestOf96Bits = UInt256(high: 0, low: 1 << 96 - 1)

    /// No token in use has a supply above 10^15 whole units. One with no decimals may be an NFT collection.
    func isUnlimited(_ amount: UInt256, of token: Address) -> Bool {
        let places: Int = decimals(of: .token(token)).flatMap { $0 == 0 ? nil : $0 } ?? 18
        return !amount.fits(bits: 127) || amount == Self.largestOf96Bits || amount.description.count > 15 + places
    }

    func decimals(of id: AssetID) -> Int? { directory.denomination(of: asset(id)).map { Int($0.decimals) } }

    /// `source` is empty for the signer's own funds, and otherwise reads ` from 0x…`.
    func pay(_ amount: UInt256, of id: AssetID, to recipient: Address, source: @autoclosure () -> String) {
        send(amount, of: id, to: recipient, source: source())
        if amount > 0 { checkDirection(of: id, to: recipient) }
    }

    /// This is `pay` for coin that goes with a call, which a protocol's contract may well expect.
    func send(_ amount: UInt256, of id: AssetID, to recipient: Address, source: @autoclosure () -> String) {
        say("Send \(describe(amount, of: id))\(source()) to \(describe(recipient)).")
        show("To", address: recipient)
        show("Amount", describe(amount, of: id))
        if case .token(let token) = id { inspect(token: token) }
        checkBurn(recipient: recipient, of: id)
        count(Outflow(kind: .payment, asset: asset(id), amount: amount, party: recipient))
    }

    /// A standing allowance replaces the one before it, so an amount of 0 revokes it.
    func allow(
        _ spender: Address, toTake amount: UInt256, of token: Address, source: @autoclosure () -> String,
        isStanding: Bool = true
    ) {
        let isUnlimited: Bool = isUnlimited(amount, of: token) && spender != .zero
        var limit: String {
            isUnlimited ? "any amount of \(directory.describe(asset(token)))" : "up to \(describe(amount, of: token))"
        }
        if spender == .zero {
            say("Let nobody take \(limit)\(source()).")
        } else if amount == 0, isStanding {
            say("Stop \(describe(spender)) from taking \(directory.describe(asset(token)))\(source()).")
        } else {
            say("Let \(describe(spender)) take \(limit)\(source()).")
            count(Outflow(kind: .allowance, asset: asset(token), amount: amount, party: spender))
            check(spender: spender, of: token)
        }
        show("Spender", address: spender)
        show("Allowance", isUnlimited ? "unlimited (\(amount.quantity))" : describe(amount, of: token))
        inspect(token: token)
        if isUnlimited {
            raise(.unlimitedApproval, "\(describe(spender)) could take \(limit), now or later, without asking again.")
        }
    }

    func inspect(token: Address) {
        show("Token contract", address: token)
        guard directory.denomination(of: asset(token)) == nil else { return }
        raiseUnknown(token: token)
        checkLikeness(of: token)
        checkChain(of: token)
    }

    func raiseUnknown(token: Address) {
        raise(.unknownToken, "The token \(token) is not known here, so its amounts are shown in its smallest unit.")
    }

    func checkBurn(recipient: Address, of id: AssetID) {
        checkRelay(recipient, holding: "is sent")
        if recipient == .zero {
            raise(.burnAddress, "The recipient is the zero address. Nobody can get back what is sent there.")
        } else if recipient == id.contract {
            raise(
                .burnAddress,
                "The recipient \(recipient) is the token's own contract, which rarely gives anything back.")
        }
    }

    /// Names the account that funds leave, unless it is the signer's.
    func source(_ owner: Address?) -> String {
        guard let owner, owner != request.from else { return "" }
        return " from \(describe(owner))"
    }
}
