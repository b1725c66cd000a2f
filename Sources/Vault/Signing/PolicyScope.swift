import Envelope
import Ethereum
import Review

/// Finds the rules that a request must pass. Where it is not sure whose they are, it gives all that could be meant.
struct PolicyScope {
    private let general: Policy
    private let wallets: [Wallet]
    private let safes: [TrustedSafe]
    private var bySender: [Address: [Policy]] = [:]
    private var searched: [Address: Set<Address>] = [:]

    init(_ manifest: Manifest) {
        general = manifest.trust.policy
        wallets = manifest.wallets
        safes = manifest.trust.safes
    }

    /// Returns the rules of the wallet that signs. They hold for its fees and for its own funds.
    mutating func rules(ofSignerOf request: Request) throws -> [Policy] {
        let ofWallets: [Policy] = general.wallets.filter { $0.holder?.account.chainID == nil }
        guard !ofWallets.isEmpty else { return [general] }
        guard let sender = request.from else { return [general] + ofWallets }
        if let known = bySender[sender] { return known }
        var holders: Set<Address> = []
        for wallet in wallets {
            let hasRules: Bool = ofWallets.contains { $0.holder?.account.address == wallet.address }
            guard hasRules || holders.isEmpty else { continue }
            if try holds(wallet, sender, at: request.keyHint.path) { holders.insert(wallet.address) }
        }
        let own: [Policy] = ofWallets.filter { rules in holders.contains { $0 == rules.holder?.account.address } }
        // A path can lead to a key that no public key here gives. That must not be a way round a wallet's rules.
        let found: [Policy] = holders.isEmpty ? [general] + ofWallets : own.isEmpty ? [general] : own
        bySender[sender] = found
        return found
    }

    /// Returns the rules for what leaves `account`. An account that has none of its own answers to both the general
    /// rules and the signer's, and a Safe on another chain to its namesake's too.
    func rules(of account: Address?, in review: Review, signer: [Policy]) -> [Policy] {
        guard let account, account != review.request.from else { return signer }
        let atAddress: [Policy] = ofSafes.filter { $0.holder?.account.address == account }
        let onChain: [Policy] = atAddress.filter { $0.holder?.account.chainID == review.chainID }
        return onChain.isEmpty ? ([general] + signer + atAddress).distinctByHolder : onChain
    }

    /// Returns the rules of the Safes that a request could reach in a way that the review cannot see: the Safe that it
    /// addresses, and those that its actor may own. A key's plain call of another contract cannot speak to a Safe.
    func rulesOfSafes(reachableBy review: Review) -> [Policy] {
        let request: Request = review.request
        let transaction: Transaction? = request.payload.transaction
        var target: Address? = transaction?.call.to
        if case .typedData(let data) = request.payload { target = data.verifyingContract }
        let isPlainCall: Bool = transaction?.authorizations.isEmpty == true && target != request.from
        let actor: Address? = review.actingSafe ?? (isPlainCall ? nil : request.from)
        // Only a proven card shows that someone is no owner. Any other could be a way round the Safe's rules.
        let others: [Policy.Account] = safes.filter { safe in
            safe.card.isProven && !safe.card.owners.contains { $0 == actor }
        }.map(\.account)
        return ofSafes.filter { rules in
            let mayBeOwned: Bool = actor != nil && !others.contains { $0 == rules.holder?.account }
            return rules.holder?.account.address == target || (mayBeOwned && rules.holder?.account.address != actor)
        }
    }

    private var ofSafes: [Policy] { general.wallets.filter { $0.holder?.account.chainID != nil } }

    private mutating func holds(_ wallet: Wallet, _ address: Address, at path: DerivationPath?) throws -> Bool {
        if try wallet.address == address || path.flatMap(wallet.address(at:)) == address { return true }
        if searched[wallet.address] == nil {
            let twins: [Wallet] = wallets.filter { $0.address == wallet.address }
            searched[wallet.address] = Set(try twins.flatMap { try $0.labels(count: Wallet.searchDepth) }.map(\.0))
        }
        return searched[wallet.address]?.contains(address) == true
    }
}

extension Review {
    /// This is the Safe that does all that the request does. An authorization would act for the sender as well.
    var actingSafe: Address? {
        request.payload.transaction?.authorizations.isEmpty == false ? nil : safeReading?.use.safe
    }
}

extension [Policy] {
    var distinctByHolder: [Policy] {
        var seen: Set<Policy.Account?> = []
        return filter { seen.insert($0.holder?.account).inserted }
    }
}
