import Codecs
import Envelope
import Ethereum
import Exports
import Review

extension WatcherExport {
    /// It takes an unlocked vault, since only the password shows that the manifest and the journal are its own.
    package init(of vault: Vault, since: UInt64) throws {
        let manifest: Manifest = vault.snapshot.manifest
        let entries: [JournalEntry] = try vault.snapshot.journal.entries().filter { $0.time >= since }
        self.init(since: entries.map(\.time).min() ?? since)
        wallets = manifest.wallets.map { Wallet(name: $0.name, pairing: $0.pairing) }
        safes = manifest.trust.safes.map { Safe(name: $0.name, card: $0.card) }
        contacts = manifest.trust.contacts
        tokens = manifest.trust.tokens
        signed = try entries.compactMap { entry in try entry.signature?.exported(at: entry.time) }
    }
}

extension SignatureRecord {
    fileprivate func exported(at time: UInt64) throws -> SignedRequest {
        var claims: Claims = try claims()
        claims.safeNonce = signing.safeUse?.role == .signature ? nil : signing.safeUse?.nonce ?? claims.safeNonce
        return SignedRequest(
            time: time, from: signing.from, content: try content(), claims: claims, hash: transactionHash)
    }

    private func content() throws -> SignedRequest.Content {
        let kept: Payload? = try payload()
        if let kept, kept.signingHash == signing.signingHash { return .whole(kept) }
        var summary = SignedRequest.Summary(kind: kind, signingHash: signing.signingHash, intent: signing.intent)
        (summary.chainID, summary.nonce, summary.to) = (signing.chainID, signing.nonce, to)
        summary.outflows = outflows.filter { $0.from == signing.from }
        summary.safeCalldata = kept?.transaction?.call.data
        return .summary(summary)
    }
}
