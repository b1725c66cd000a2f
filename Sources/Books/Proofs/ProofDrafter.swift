import Accounts
import AddressBook
import Codecs
import Database
import Envelope
import Ethereum
import Failures
import Node
import Payments
import Review

/// Starts a proof of control, and drafts the messages of each trip to a signer.
package struct ProofDrafter: SessionClient {
    package let session: ChainSession

    package init(_ session: ChainSession) { self.session = session }

    /// The same text for the same addresses goes on with the proof that it started, so that every trip signs for one
    /// block.
    package func proof(of accounts: [Account], text: String, at number: UInt64?) throws -> Proof {
        try ProofChallenge.check(text: text)
        guard !accounts.isEmpty else {
            throw Failure(.notFound, "no wallet is watched", next: "Add one with \(watcher: "wallet add")")
        }
        let addresses = Set(accounts.map(\.address))
        let started: Proof? = try ProofTable(store).latest { proof in
            let isSameBlock: Bool = number == nil || number == proof.holdings.block.number
            return isSameBlock && proof.challenge.text == text && proof.holdings.chainID == network.chainID
                && Set(proof.holdings.holders.map(\.address)) == addresses
        }
        guard let started else {
            return try ProofTable(store).signed(Proof(text: text, holdings: holdings(of: accounts, at: number)))
        }
        try requireBlockStands(of: started)
        return started
    }

    /// Drafts what the named wallets, groups, contacts or addresses have yet to sign. With no name it takes the paired
    /// wallets of the proof, and when those have signed, the next paired wallet that owns one of its Safes.
    package func draft(_ proof: Proof, for names: [String], options: DraftOptions) throws -> Draft {
        let open: [ProofMessage] = proof.openMessages
        let keys = Set(try names.isEmpty ? nextKeys(among: open) : names.flatMap(addresses(named:)))
        let requests: [Request] = try open.filter { keys.contains($0.signer) }.map {
            Request(
                from: $0.signer, keyHint: try SafeOwners(store).keyHint(of: $0.signer),
                payload: .personalMessage($0.bytes))
        }
        guard !requests.isEmpty else { throw nothingToSign(in: proof, named: !names.isEmpty) }
        let draft: Draft = try MessageDrafter(store).draft(requests, options: options)
        if !options.isDryRun { try ProofTable(store).save(proof) }
        return draft
    }

    /// A reorganisation leaves the signatures bound to a block that no auditor's node has.
    package func requireBlockStands(of proof: Proof) throws {
        let block: BlockRef = proof.holdings.block
        guard let found = try node.ask(.stamp(block.number)), found.hash != block.hash else { return }
        throw Failure(
            .mismatch, "block \(block.number), which the proof \(proof.id) is bound to, has been reorganised away",
            next: "Give it up with \(watcher: "proof discard \(proof.id)"), and request it again")
    }

    private func holdings(of accounts: [Account], at number: UInt64?) throws -> StatedHoldings {
        guard let block = try number.map({ try node.ask(.stamp($0)) }) ?? node.ask(.head) else {
            throw Failure(.notFound, "\(network.name) has no such block yet", next: "Give an earlier one")
        }
        let balances: [Balance] = try BalanceReader(session).balances(of: accounts, at: block.number).balances
        let assets: [AssetInfo] = balances.filter { $0.currency.id == .coin || $0.amount > 0 }.map(\.currency).distinct
        let amounts = Dictionary(
            keepingFirst: balances.map { (BalanceKey(address: $0.account.address, asset: $0.currency.id), $0.amount) })
        let safes = Set(try SafeTable(store).safes(on: network.chainID).map(\.address))
        let holders: [StatedHoldings.Holder] = try accounts.map(\.address).distinct.map { address in
            let state: SafeState? =
                try safes.contains(address) ? SafeReader.state(of: address, at: block.number, from: node) : nil
            return StatedHoldings.Holder(
                address: address, balances: assets.map { amounts[BalanceKey(address: address, asset: $0.id)] ?? 0 },
                safe: state.map(StatedHoldings.SafeSetup.init))
        }
        guard try node.ask(.stamp(block.number))?.hash == block.hash else {
            throw Failure(.nodeBadReply, "block \(block.number) changed while it was read", next: "Try again")
        }
        return try StatedHoldings(chainID: network.chainID, block: block, assets: assets, holders: holders)
    }

    /// A signer refuses a whole request for one key that it lacks, and a Safe's owners seldom share a signer.
    private func nextKeys(among open: [ProofMessage]) throws -> [Address] {
        let paired: [Account] = try AccountTable(store).all().filter(\.isPaired)
        let ownKeys = Set(open.filter { $0.signer == $0.address }.map(\.signer))
        let owners = Set(open.map(\.signer))
        var wallets = Set(paired.filter { ownKeys.contains($0.address) }.map(\.wallet))
        if wallets.isEmpty, let next = paired.first(where: { owners.contains($0.address) }) { wallets = [next.wallet] }
        return paired.filter { wallets.contains($0.wallet) }.map(\.address)
    }

    private func addresses(named name: String) throws -> [Address] {
        let isWalletOrGroup: Bool =
            try WalletTable(store).findWallet(named: name) != nil || GroupTable(store).findGroup(named: name) != nil
        return try isWalletOrGroup
            ? AccountTable(store).accounts(name).map(\.address) : [NameResolver(session).address(of: name)]
    }

    private func nothingToSign(in proof: Proof, named: Bool) -> Failure {
        guard !proof.isComplete else {
            return Failure(
                .exists, "the proof \(proof.id) has all its signatures",
                next: "Write it with \(watcher: "proof export \(proof.id)"), or give another text for a new one")
        }
        let keys: [Address] = proof.openMessages.map(\.signer).distinct
        let listed: String = keys.prefix(3).map(\.description).joined(separator: ", ") + (keys.count > 3 ? ", ..." : "")
        return Failure(
            .notOurs, "the proof waits for \(listed), and for \(named ? "nobody you named" : "no paired wallet")",
            next: "Ask one of those with \(option: "signer")" + (proof.hasSignatures ? ", or export it as it is" : ""))
    }
}
