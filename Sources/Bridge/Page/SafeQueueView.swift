import Accounts
import Codecs
import Database
import Ethereum
import Failures
import Payments
import Reports

/// The queues of a network's Safes, as they were last seen. It asks no node, since it is part of the page's poll.
struct SafeQueueView {
    private static let maxSafes: Int = 50
    private static let maxQueued: Int = 20

    let store: Store
    let network: Network

    func safes() throws -> [JSON] {
        let safes: [Safe] = try SafeTable(store).safes(on: network.chainID)
        guard !safes.isEmpty else { return [] }
        let outstanding: [SafeProposal] = try SafeProposalTable(store).outstandingProposals()
        let queues = Dictionary(grouping: outstanding.filter { $0.chainID == network.chainID }, by: \.safe)
        let currencies: [AssetInfo] = try TokenTable(store).currencies(on: network)

        // What can still be signed comes first, so that a cut list never hides it behind the past.
        let busyFirst: [Safe] = safes.filter { queues[$0.address] != nil } + safes.filter { queues[$0.address] == nil }
        return try busyFirst.prefix(Self.maxSafes).map { safe in
            let proposals: [SafeProposal] = queues[safe.address] ?? []
            let openFirst: [SafeProposal] = proposals.filter(\.isOpen) + proposals.filter { !$0.isOpen }.reversed()
            let queue: [JSON] = try openFirst.prefix(Self.maxQueued).map { try entry($0, among: currencies) }
            return [
                "name": safe.name, "address": safe.address, "queue": queue, "unlisted": proposals.count - queue.count,
            ]
        }
    }

    /// Says what each of the payments that execute a Safe transaction does, more briefly than its review.
    func summaries(ofExecutionsAmong payments: [Payment]) throws -> [UUID: String] {
        let executed: [SafeProposal] = try SafeProposalTable(store).proposals(executedBy: payments)
        guard !executed.isEmpty else { return [:] }
        let currencies: [AssetInfo] = try TokenTable(store).currencies(on: network)
        var summaries: [UUID: String] = [:]
        for proposal in executed where proposal.chainID == network.chainID {
            let (safe, purpose) = (try SafeOwners(store).name(of: proposal.safe), proposal.purpose(among: currencies))
            for execution in proposal.executions {
                summaries[execution.id] = "Execute nonce \(proposal.nonce) of the Safe \(safe): \(purpose)."
            }
        }
        return summaries
    }

    private func entry(_ proposal: SafeProposal, among currencies: [AssetInfo]) throws -> JSON {
        let name: (Address) throws -> String = SafeOwners(store).name
        let facts: JSON = [
            "safeTxHash": proposal.hash, "shortId": proposal.shortID, "nonce": proposal.nonce,
            "purpose": proposal.purpose(among: currencies).escaped, "state": proposal.state.rawValue,
            "progress": try proposal.wasReplaced ? nil : proposal.progress(naming: name).escaped,
            "signedBy": try proposal.signedBy.map(name).map(\.escaped), "batch": proposal.batch?.escaped,
            "memo": proposal.claims.memo?.escaped, "isRejection": proposal.transaction.isRejection,
            "advice": advice(on: proposal)?.escaped,
        ]
        return facts.merging(try nextSteps(for: proposal))
    }

    /// Who can sign it, and who can send its execution. Nobody is offered while an execution is drafted.
    private func nextSteps(for proposal: SafeProposal) throws -> JSON {
        let owners = SafeOwners(store)
        let isIdle: Bool = proposal.liveExecutions.isEmpty
        let unsigned: [Address] = isIdle && proposal.state == .collecting ? proposal.waitingFor : []
        let watched: [Address] = try unsigned.filter(owners.isWatched)
        let approvers: [Address] = watched.filter(proposal.mayApprove)
        // To show the last owner a request of its own would cost that owner a second trip.
        let next: Address? = approvers.isEmpty ? watched.first : nil

        func choice(_ owner: Address) throws -> JSON { ["name": try owners.name(of: owner).escaped, "address": owner] }
        return [
            "waitingFor": try unsigned.map(choice), "nextOwner": try next.map(choice),
            "approvers": try approvers.map(choice), "isExecutable": isIdle && proposal.state == .ready,
        ]
    }

    /// The advice of `status` names commands, so it stands only where the page has no button.
    private func advice(on proposal: SafeProposal) -> String? {
        guard [.collecting, .ready].contains(proposal.state) else { return proposal.advice }
        guard let execution = proposal.liveExecutions.first else { return nil }
        let awaitsSigner: Bool = execution.state == .unsigned
        return awaitsSigner ? "Its execution waits for the signer." : "Its execution is signed. See Payments."
    }
}
