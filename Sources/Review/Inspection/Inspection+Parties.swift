import Ethereum

// These methods decide who is a stranger, and whether funds go where they can be of use.
extension Inspection {
    /// The account that pays is no stranger to itself, even where it has no name.
    func isStranger(_ address: Address) -> Bool {
        let isOurs: Bool = address == request.from || address == account
        return !isOurs && directory.name(of: address) == nil && directory.safe(at: address, on: chainID) == nil
    }

    /// A protocol may be a contact, so that a policy lets it be paid. What it receives is still not ours.
    func isOutsider(_ address: Address) -> Bool {
        directory.deployment(at: address, on: chainID) != nil || isStranger(address)
    }

    func isVouchedFor(_ contract: Address) -> Bool { directory.contract(at: contract, on: chainID) != nil }

    func check(spender: Address, of token: Address) {
        checkRelay(spender, holding: "may take")
        // A router makes calls to a protocol's position NFTs for anyone, so no contract is known to be safe with those.
        let isPosition: Bool = directory.deployment(at: token, on: chainID) != nil && decimals(of: .token(token)) == nil
        let isKnownSpender: Bool = !isPosition && directory.deployment(at: spender, on: chainID)?.isSpender == true
        guard isOutsider(spender), !isKnownSpender, !isVouchedFor(spender) else { return }
        raise(.newSpender, "\(describe(spender)) may take funds, and is not a contact, your own or a known spender.")
    }

    /// Tokens and protocols credit what comes with the right call, and a name as a contact does not change that. A
    /// wrapped coin and Lido also take a plain payment.
    func checkDirection(of id: AssetID, to recipient: Address) {
        let isDeposit: Bool =
            id == .coin && (isWrappedCoin(recipient) || KnownProtocol.stETH.isDeployed(at: recipient, on: chainID))
        guard recipient != id.contract, !isDeposit else { return }
        if isStranger(recipient), !isVouchedFor(recipient) { checkChain(of: recipient) }
        let isToken: Bool = directory.denomination(of: asset(recipient)) != nil && !isVouchedFor(recipient)
        guard isToken || directory.deployment(at: recipient, on: chainID) != nil else { return }
        raise(.misdirected, "\(describe(recipient)) is a contract that is not meant to be paid in this way.")
    }

    func checkChain(of token: Address) {
        guard chainID != nil, directory.denomination(of: asset(token)) == nil,
            let elsewhere = directory.onlyToken(at: token)
        else { return }
        let (symbol, home) = (directory.describe(elsewhere), directory.chain(elsewhere.chainID).label)
        raise(.misdirected, "\(token) is the address of \(symbol) on \(home), and this is \(chain.label).")
    }

    func checkLikeness(of address: Address) {
        raiseLookalike(address, of: directory.twin(of: address) ?? directory.contractTwin(of: address, on: chainID))
    }

    func raiseLookalike(_ address: Address, of twin: Address?) {
        guard let twin else { return }
        raise(.lookalikeAddress, "\(address) starts and ends like \(describe(twin)), but is another address.")
    }
}
