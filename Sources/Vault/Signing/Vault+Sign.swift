import Codecs
import Envelope
import Ethereum
import Failures
import Keys
import Platform
import Review

package enum SigningResult: Equatable {
    case signed([Response])
    /// The vault has changed since the review. No signature has left, and the requests must be reviewed again.
    case reviewOutdated
}

extension Vault {
    /// Each key has guarded pages of its own, and the kernel limits how many of those a process may have.
    private static let requestsPerRound: Int = 4096

    /// Every signature is made here. `allowed` are the dangers that the person has accepted.
    package func sign(
        _ batch: ReviewedBatch, allowing allowed: Set<Finding.Code>, passphrase: @escaping PassphraseSource
    )
        throws -> SigningResult
    {
        guard isCurrent(batch) else { return .reviewOutdated }
        let dangers: [Finding] = batch.review.findings.dangers(beyond: allowed, strict: batch.isStrict)
        guard dangers.isEmpty else { throw Failure.refusing(dangers) }

        let finder = KeyFinder(in: self, passphrase: passphrase)
        var startTime: UInt64?
        var signed: [(response: Response, entry: Bytes)] = []
        let reviews: [Review] = batch.review.reviews
        for start in stride(from: 0, to: reviews.count, by: Self.requestsPerRound) {
            let round: ArraySlice<Review> = reviews[start...].prefix(Self.requestsPerRound)
            let keys: [PrivateKey] = try finder.keys(for: round)
            // A batch's entries share one time. It is read only now, since finding a key can wait for a passphrase.
            let time: UInt64 = startTime ?? Clock.now
            startTime = time
            signed += try Parallel.map(round.indices) { index in
                let request: Request = round[index].request
                let response = Response(to: request, signature: try keys[index - start].sign(request.signingHash))
                let record = SignatureRecord(round[index], answeredBy: response)
                return (response, JournalEntry(time: time, event: .signature(record)).cbor.encoded)
            }
        }

        // Another signer may have committed meanwhile, so the check is made again under the lock.
        var isJournalled: Bool = false
        try change { pending in
            guard isCurrent(batch) else { return }
            pending.record(signatures: signed.map(\.entry))
            pending.manifest.spending = batch.spending
            isJournalled = true
        }
        return isJournalled ? .signed(signed.map(\.response)) : .reviewOutdated
    }

    private func isCurrent(_ batch: ReviewedBatch) -> Bool { batch.sealedManifest == snapshot.sealedManifest }
}

extension KeyFinder {
    fileprivate func keys(for reviews: ArraySlice<Review>) throws -> [PrivateKey] {
        var known: [Address: PrivateKey] = [:]
        return try reviews.map { review in
            let sender: Address = try review.request.requiredSender()
            if let key = known[sender] { return key }
            let key: PrivateKey = try find(sender, hint: review.request.keyHint).key
            known[sender] = key
            return key
        }
    }
}
