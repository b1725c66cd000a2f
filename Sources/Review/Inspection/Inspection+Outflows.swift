import Ethereum

// Every payment and allowance goes through these checks, however it is asked for.
extension Inspection {
    static let unlimited = UInt256(high: 1, low: 0)

    /// `source` is empty for the signer's own funds, and otherwise reads ` from 0x…`.
    func pay(_ amount: UInt256, of id: AssetID, to recipient: Address, source: @autoclosure () -> String) {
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
        let isUnlimited: Bool = amount >= Self.unlimited && spender != .zero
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
            checkRelay(spender, holding: "may take")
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
        if directory.denomination(of: asset(token)) == nil { raiseUnknown(token: token) }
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

    func checkLikeness(of address: Address) {
        guard let twin = directory.twin(of: address) else { return }
        raise(.lookalikeAddress, "\(address) starts and ends like \(describe(twin)), but is another address.")
    }

    /// Names the account that funds leave, unless it is the signer's.
    func source(_ owner: Address?) -> String {
        guard let owner, owner != request.from else { return "" }
        return " from \(describe(owner))"
    }
}
