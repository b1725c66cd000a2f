import Accounts
import AddressBook
import Codecs
import Envelope
import Ethereum
import Failures
import Review

/// Takes in Safe transactions from files. To take one in is to draft it: the alarm then expects it. So it is reviewed
/// and held to the rules against paying twice like any draft.
package struct SafeImporter: SessionClient {
    package let session: ChainSession

    package init(_ session: ChainSession) { self.session = session }

    /// The Safe that the person has named, or else the one that a file was made for.
    package func safe(named name: String?, madeFor address: Address?, on chainID: ChainID) throws -> Safe {
        guard chainID == network.chainID else {
            throw Failure(
                .wrongChain, "the file is for \(Chain(id: chainID).label), not for \(network.name)",
                next: "Name that chain's network with \(option: "network"); nothing was stored")
        }
        if let name { return try SafeTable(store).safe(named: name, on: network) }
        guard let address else {
            throw Failure(.usage, "the file names no Safe", next: "Name one with \(option: "from")")
        }
        guard let safe = try SafeTable(store).safe(at: address, on: network) else {
            throw Failure(
                .notFound, "the file is for the Safe \(address), which is not watched",
                next: "Add it with \(watcher: "safe add")")
        }
        return safe
    }

    /// Drafts the file as one transaction. While that is open, the same file gives the same request again.
    package func draft(_ file: TransactionBuilderFile, from safe: Safe, memo: String?, options: DraftOptions) throws
        -> Draft
    {
        if file.isChanged {
            observer.warn("The file does not match its checksum, so it was changed after it was saved.")
        }
        if let other = file.safe, other != safe.address {
            observer.warn("The file was made for another Safe, \(other).")
        }
        let orders: [Order] = file.orders(memo: memo)
        return try store.exclusively {
            let earlier: [SafeProposal] = try SafeStatusUpdater(session).refresh(
                RelatedSafeRows(store).proposals(making: orders.map(\.call), of: safe.address, on: network.chainID))
            guard options.nonce == nil, let same = earlier.first(where: { $0.isOpen && !$0.isDiscarded }) else {
                try refuseRepeat(of: earlier, options: options)
                return try SafeDrafter(session, from: safe, options: options).draft(orders)
            }
            observer.warn("These calls are drafted already, as \(same.shortID). Here is that request again.")
            return try Draft(again: SafeOwners(store).requests(of: [same], for: options.owner), in: store)
        }
    }

    /// The file names no run and no reference, so nothing else tells a second payment from the first.
    private func refuseRepeat(of earlier: [SafeProposal], options: DraftOptions) throws {
        let made: SafeProposal? = earlier.last { !$0.isOpen && !$0.rows.allSatisfy(\.failedOrReplaced) }
        guard let made, !options.allowed.contains(.mayPayTwice) else { return }
        throw Failure(
            labelled: .mayPayTwice, "these very calls were drafted before, as \(made.shortID), whose nonce is used",
            next: "See \(watcher: "status \(made.shortID)"). To make them again, add \(allow: .mayPayTwice)")
    }

    /// Stores all of the file or nothing. The review covers the transactions that are new here.
    package func take(_ file: SharedSafeTransactions, of safe: Safe, options: DraftOptions) throws
        -> (proposals: [SafeProposal], review: BatchReview?)
    {
        guard file.safe == safe.address else {
            throw Failure(
                .mismatch, "the file is for the Safe \(file.safe), not for \(safe.name.quoted)",
                next: "Leave \(option: "from") out")
        }
        return try store.exclusively {
            let standing = try SafeStanding(of: safe, by: session)
            var proposals: [SafeProposal] = []
            var new: [SafeProposal] = []
            // The first parts of a batch may have been executed since it was shared.
            let open = file.entries.filter { $0.transaction.nonce >= standing.nonces.latestNonce }
            for entry in open.isEmpty ? file.entries : open {
                let stored: SafeProposal? = try SafeProposalTable(store).proposal(withHash: entry.transaction.hash)
                var proposal: SafeProposal = try stored ?? admit(entry, in: standing, options: options)
                if proposal.isOpen {
                    try proposal.reinstate(allowing: options.allowed)
                    for signature in entry.signatures { try proposal.accept(signature, allowing: options.allowed) }
                }
                proposals.append(proposal)
                if stored == nil { new.append(proposal) }
            }
            let review: BatchReview? = try new.isEmpty ? nil : review(new, in: standing, options: options)
            if !options.isDryRun { try SafeProposalTable(store).save(proposals) }
            return (proposals, review)
        }
    }

    private func admit(_ entry: SharedSafeTransactions.Entry, in standing: SafeStanding, options: DraftOptions) throws
        -> SafeProposal
    {
        let transaction: SafeTransaction = entry.transaction
        guard transaction.nonce >= standing.nonces.latestNonce else {
            throw Failure(
                .nonceUsed, "the transaction is for the Safe nonce \(transaction.nonce), which has been used",
                next: "Nothing was stored. See \(watcher: "history") for what the Safe has done")
        }
        try SafeCallCheck(session).requireCode(for: transaction)
        let owners: [Address] = standing.state.owners
        let owner: Address =
            try SafeOwners(store).next(among: owners, signed: entry.signatures.map(\.owner)) ?? owners[0]
        var proposal = SafeProposal(
            transaction, id: Request.derivedID(from: owner, signingHash: transaction.hash), claims: entry.rows,
            owners: owners, threshold: standing.state.threshold, firstBlock: standing.firstBlock)

        var own: [SafeRow] = []
        if let batch = entry.batch {
            try NameRule.check(batch, of: "batch")
            try refuseID(as: batch)
            try RepeatCheck(session).refuseBatch(batch, ofOthersThan: transaction.safe)
            own = try RelatedSafeRows(store).rows(everIn: batch, of: transaction.safe, on: network.chainID)
        }
        try proposal.refuseSecondVersion(of: entry.batch, beside: own)
        try standing.refuseRedraftOfLoose(proposal.rows.compactMap(\.transfer), options: options)
        try SafeCallCheck(session).warnOfFalseTokens(in: proposal)
        proposal.enrol(in: entry.batch, after: own, takingOverFrom: standing.nonces.payments)
        if !options.allowed.contains(.mayPayTwice) {
            try proposal.refuseRepeats(ofBatch: own, atRisk: standing.nonces.atRisk)
        }
        try RepeatCheck(session).refuseRepeats(
            of: proposal.rows.map { Order($0.call, claims: $0.claims) }, byOthersThan: transaction.safe,
            options: options)
        return proposal
    }

    /// A batch's name is looked up before an id, so such a name would stand in for one of our own drafts.
    private func refuseID(as batch: String) throws {
        guard batch.count >= 8, try DraftFinder(store).drafts(matching: batch.lowercased()).count > 0 else { return }
        throw Failure(
            .exists, "its batch's name, \(batch.quoted), is the id of a draft here", next: "Do not use this file")
    }

    private func review(_ new: [SafeProposal], in standing: SafeStanding, options: DraftOptions) throws -> BatchReview {
        let requests: [Request] = try new.map { try $0.request(for: $0.waitingFor.first ?? $0.owners[0]) }
        let review: BatchReview = try DraftReviewer(store).review(requests, of: new, rivals: standing.proposals)
        try review.refuseDangers(under: options)
        return review
    }
}
