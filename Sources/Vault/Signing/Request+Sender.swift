import Envelope
import Ethereum
import Failures

extension Request {
    /// Returns this request with a sender: its own, else `chosen`, else the address that its hint points to in
    /// `wallets`.
    package func naming(sender chosen: Address?, among wallets: [Wallet]) throws -> Request {
        if let from {
            guard let chosen, chosen != from else { return self }
            throw Failure(
                .usage, "--from is \(chosen), but the request is from \(from)", next: "Leave \(option: "from") out")
        }
        let hinted: [Address] = try wallets.filter { $0.fingerprint == keyHint.fingerprint }.compactMap { wallet in
            try wallet.kind == .key ? wallet.address : keyHint.path.flatMap(wallet.address(at:))
        }
        guard let sender = chosen ?? hinted.first else { return self }
        return Request(id: hasDerivedID ? nil : id, from: sender, keyHint: keyHint, payload: payload, claims: claims)
    }

    package func requiredSender() throws -> Address {
        if let from { return from }
        guard let fingerprint = keyHint.fingerprint, let path = keyHint.path else {
            throw Failure(.usage, "the input does not say who signs", next: "Add \(option: "from ADDRESS")")
        }
        throw Failure(
            .usage, "the request is for the key at \(path) of the wallet \(fingerprint), which no pairing here shows",
            next:
                "Check that this is the right signer. If it has that wallet, add \(option: "from") and that key's address"
        )
    }
}
