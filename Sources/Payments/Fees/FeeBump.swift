import Ethereum

extension Transaction.Fees {
    /// These fees raised by half, which is one fee bump.
    func bumped() throws -> Self { try raised(byOneIn: 2) }

    func bumped(times count: Int) throws -> Self {
        try (0..<count).reduce(self) { fees, _ in try fees.bumped() }
    }

    /// These fees raised by an eighth, just over the tenth that nodes ask of a replacement.
    func raisedToReplace() throws -> Self { try raised(byOneIn: 8) }

    /// Whether geth takes these fees in place of `old`: both the cap and the tip must rise, by a tenth at least.
    func canReplace(_ old: Self) -> Bool {
        [(cap, old.cap), (tip, old.tip)].allSatisfy { new, old in
            new.minus(old).map { $0 > 0 && $0 >= old.divided(by: 10).quotient } ?? false
        }
    }

    private func raised(byOneIn parts: UInt64) throws -> Self {
        func raised(_ fee: UInt256) throws -> UInt256 { try fee.plus(max(1, fee.divided(by: parts).quotient)) }
        return Self(cap: try raised(cap), tip: try raised(tip))
    }
}

extension Transaction {
    /// This transaction, `feeBumps` copies of it at rising fees and, if there are any, a cancel that outbids them all.
    func ladder(from sender: Address, feeBumps: Int, cancelGas: UInt64) throws -> [Attempt] {
        var top: Transaction = self
        var attempts: [Attempt] = [Attempt(self, from: sender)]
        guard feeBumps > 0 else { return attempts }
        for _ in 1...feeBumps {
            top.fees = try top.fees.bumped()
            attempts.append(Attempt(top, from: sender))
        }
        let cancel: Transaction = cancellation(by: sender, gas: cancelGas, fees: try top.fees.raisedToReplace())
        return attempts + [Attempt(cancel, from: sender, isCancel: true)]
    }

    /// A transaction that sends nothing to its own sender at this nonce.
    func cancellation(by sender: Address, gas: UInt64, fees: Fees) -> Transaction {
        Transaction(
            kind: kind.hasTip ? .feeMarket : .legacy, chainID: chainID, nonce: nonce, call: Call(to: sender), gas: gas,
            fees: fees)
    }
}
