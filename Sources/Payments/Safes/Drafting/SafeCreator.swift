import Accounts
import Codecs
import Envelope
import Ethereum
import Failures
import Node

/// Drafts the creation of a Safe, and watches it from then on.
package struct SafeCreator: SessionClient {
    package let session: ChainSession

    package init(_ session: ChainSession) { self.session = session }

    /// Without a `salt` it takes the lowest that gives an unused address, so that a rerun gives the same Safe.
    package func create(
        _ name: String, owners: [Address], threshold: UInt64, salt: UInt256?, from account: Account, claims: Claims,
        options: DraftOptions
    ) throws -> (safe: Safe, draft: Draft) {
        try OwnerChange.check(owners: owners, threshold: threshold)
        try SafeOwnerCheck(session).requireKeys(owners)
        let (factory, singleton, handler) = try (
            contract(.proxyFactory), contract(.singletonL2), contract(.fallbackHandler)
        )
        let initializer: Bytes = SafeCreation.initializer(
            owners: owners, threshold: threshold, fallbackHandler: handler)
        return try store.exclusively {
            let safe: Safe = try unusedSafe(named: name, salt: salt) {
                SafeCreation(
                    factory: factory, singleton: singleton, initializer: initializer, saltNonce: $0,
                    isChainSpecific: false)
            }
            return (safe, try draft(creationOf: safe, from: account, claims: claims, options: options))
        }
    }

    private func draft(creationOf safe: Safe, from account: Account, claims: Claims, options: DraftOptions) throws
        -> Draft
    {
        let order = Order(safe.creation?.call ?? Call(to: nil), claims: claims)
        let waiting: [Payment] = try PaymentTable(store).unfinishedPayments(of: account.address, on: network.chainID)
        if let same = waiting.first(where: { $0.isOpen && !$0.isDiscarded && order.isSame(as: $0) }) {
            observer.warn("This Safe's creation is drafted already, as \(same.shortID). Here is that request again.")
            if !options.isDryRun { try SafeTable(store).add(safe) }
            return try Draft(again: same.latestRequests, in: store)
        }
        // A second creation of the same Safe can only fail, so nothing can be paid twice.
        var options: DraftOptions = options
        options.allowed.insert(.mayPayTwice)
        return try PaymentDrafter(session).draft(order, from: account, options: options) { _ in
            try SafeTable(store).add(safe)
        }
    }

    private func unusedSafe(named name: String, salt given: UInt256?, creation: (UInt256) -> SafeCreation) throws
        -> Safe
    {
        try Namespace(store).check(name, for: .wallet)
        let named: Address? = try WalletTable(store).findWallet(named: name)?.accounts[0].address
        for salt in given.map({ [$0] }) ?? (0..<100).map({ UInt256($0) }) {
            guard let address = creation(salt).address(on: network.chainID) else { break }
            let (code, head) = try node.ask(together: .code(of: address), .head)
            let isWatchedAsAnother: Bool = try address != named && !AccountTable(store).accounts(at: address).isEmpty
            guard code.isEmpty, !isWatchedAsAnother else {
                guard given == nil, address != named else { throw Self.exists(at: address) }
                continue
            }
            return Safe(
                name: name, chainID: network.chainID, address: address, creation: creation(salt), draftedAt: head.number
            )
        }
        throw Failure(.exists, "no unused address was found for these owners", next: "Give a new \(option: "salt")")
    }

    private func contract(_ role: SafeContract.Role) throws -> Address {
        let candidates: [SafeContract] = SafeContract.all.filter { $0.role == role && $0.version == .v1_4_1 }
        guard let found = try SafeReader(session).deployed(among: candidates).first else {
            throw Failure(
                .unsupported, "\(network.name) does not have Safe's \(role.rawValue) 1.4.1 at its usual address",
                next:
                    "Use a network that has it, or make the Safe elsewhere and use \(watcher: "safe add")"
            )
        }
        return found.address
    }

    private static func exists(at address: Address) -> Failure {
        Failure(
            .exists, "the Safe of these owners and this salt, \(address), exists or is watched already",
            next:
                "Watch it with \(watcher: "safe add"), or give a second Safe another name and \(option: "salt")"
        )
    }
}
