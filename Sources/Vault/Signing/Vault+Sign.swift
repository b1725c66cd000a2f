import Codecs
import Envelope
import Ethereum
import Failures
import Keys
import Platform
import Review

extension Vault {
    /// Each key has guarded pages of its own, and the kernel limits how many of those a process may have.
    private static let requestsPerRound: Int = 4096

    /// The one way to a signature. `allowed` are the dangers that the person has accepted.
    ///
    /// Nil if the vault is no longer in the state that the review relied on. No signature has left then, and the
    /// requests must be reviewed again.
    package func sign(_ proposal: Proposal, allowing allowed: Set<Finding.Code>, passphrase: @escaping PassphraseSource)
        throws -> [Response]?
    {
        guard proposal.basis == snapshot.sealedManifest else { return nil }
        let dangers: [Finding] = proposal.review.findings.dangers(beyond: allowed)
        guard dangers.isEmpty else { throw Failure.refusing(dangers) }

        let finder = KeyFinder(in: self, passphrase: passphrase)
        var responses: [Response] = []
        let reviews: [Review] = proposal.review.reviews
        for start in stride(from: 0, to: reviews.count, by: Self.requestsPerRound) {
            let round: ArraySlice<Review> = reviews[start...].prefix(Self.requestsPerRound)
            let keys: [PrivateKey] = try finder.keys(for: round)
            responses += try Parallel.map(round.indices) { index in
                let request: Request = round[index].request
                return Response(to: request, signature: try keys[index - start].sign(request.signingHash))
            }
        }
        let records: [SignatureRecord] = Parallel.map(reviews.indices) { [responses] in
            SignatureRecord(reviews[$0], answeredBy: responses[$0])
        }

        var isJournalled: Bool = false
        try change { draft in
            guard proposal.basis == snapshot.sealedManifest else { return }
            draft.record(records)
            draft.manifest.spending = proposal.spending
            isJournalled = true
        }
        return isJournalled ? responses : nil
    }
}

extension KeyFinder {
    fileprivate func keys(for reviews: ArraySlice<Review>) throws -> [PrivateKey] {
        var known: [Address: PrivateKey] = [:]
        return try reviews.map { review in
            let sender: Address = try review.request.requiredSender()
            let key: PrivateKey = try known[sender] ?? find(sender, hint: review.request.keyHint).key
            known[sender] = key
            return key
        }
    }
}
