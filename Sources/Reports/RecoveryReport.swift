import Accounts
import Codecs
import Database
import Ethereum
import Exports
import Failures
import Payments
import Terminal
import Watcher

extension SignerExports {
    /// All in the exports that says where money goes, for the person to check before anything is stored.
    package func lines(in layout: Layout) throws -> [Line] {
        try sources.flatMap { source -> [Line] in
            let export: WatcherExport = source.export
            let wallets: [(String, String)] = try export.wallets.map { wallet in
                (
                    "Wallet",
                    "\(wallet.name), first address \(try wallet.pairing.accounts(at: 0..<1).first?.address ?? .zero)"
                )
            }
            let safes: [(String, String)] = export.safes.map {
                ("Safe", "\($0.name) at \($0.card.address) on chain id \($0.card.chainID)")
            }
            let contacts: [(String, String)] = export.contacts.map { ("Contact", "\($0.name) at \($0.place)") }
            let tokens: [(String, String)] = export.tokens.map {
                ("Token", "\($0.denomination.symbol.quoted) at \($0.address) on chain id \($0.chainID)")
            }
            let rest: [(String, String)] = [
                ("Signed", pluralized(export.signed.count, "request")), ("Check code", "\(source.code)"),
            ]
            return layout.paragraph(source.path.escaped, style: .strong)
                + layout.fields(wallets + safes + contacts + tokens + rest)
        }
    }
}

/// What a recovery has found, and what is left to do.
package struct RecoveryReport {
    private let recovery: Recovery
    private let exports: SignerExports
    private let isVerified: Bool

    package init(_ recovery: Recovery, from exports: SignerExports, isVerified: Bool) {
        self.recovery = recovery
        self.exports = exports
        self.isVerified = isVerified
    }

    package var json: JSON {
        [
            "exports": exports.sources.map { ["file": $0.path, "code": $0.code] as JSON }, "verified": isVerified,
            "wallets": recovery.wallets, "networks": recovery.chains.map(Self.json(of:)),
            "missingChainIds": recovery.missingChainIDs, "alarms": recovery.alarms,
            "notRead": recovery.gaps.map(\.json),
        ]
    }

    package func lines(in layout: Layout) -> [Line] {
        let missing: [String] = recovery.missingChainIDs.map {
            "No network has \(Chain(id: $0).label). Add one with `network add NAME --rpc URL`, and run `recover` again. "
                + "Nothing can be drafted there until then."
        }
        let watching: String = "Watching \(recovery.wallets.joined(separator: ", "))."
        let unadded: String =
            "\(pluralized(recovery.unaddedTokenCount, "token")) that no signer knows will count in no balance or statement. "
            + "See `token list --all`, and `token add` those that are yours."
        let rest: [String] =
            (recovery.unaddedTokenCount > 0 ? [unadded] : []) + [
                "Labels, groups and imported prices come only from a backup."
            ]
        let texts: [String] =
            (recovery.wallets.isEmpty ? [] : [watching]) + recovery.chains.flatMap(Self.sentences(on:)) + missing
        return (texts + rest).flatMap { layout.paragraph($0) }
    }

    private static func json(of chain: ChainRecovery) -> JSON {
        [
            "name": chain.network.name, "chainId": chain.network.chainID, "payments": chain.payments.count,
            "safeTransactions": chain.safeTransactions.count, "open": chain.openIDs,
            "held": chain.held.map { ["address": $0.address, "firstNonce": $0.firstUnexplained] as JSON },
        ]
    }

    private static func sentences(on chain: ChainRecovery) -> [String] {
        let found: String =
            "On \(chain.network.name): \(pluralized(chain.payments.count, "payment")) and "
            + "\(pluralized(chain.safeTransactions.count, "Safe transaction"))."
        let open: String =
            " Signed and not mined, each with its nonce kept: \(chain.openIDs.count). `status` lists them, and "
            + "`broadcast` takes their old responses."
        return [found + (chain.openIDs.isEmpty ? "" : open)]
            + chain.held.map {
                "\($0.address) has used a nonce that no export explains, and cannot draft. If another signer has signed "
                    + "for it, recover with that export too. Or else see `acknowledge \($0.address)`."
            }
    }
}

extension ChainRecovery {
    fileprivate var openIDs: [UUID] {
        payments.filter { $0.isOpen && !$0.isDiscarded }.map(\.id)
            + safeTransactions.filter { $0.isOpen && !$0.isDiscarded }.map(\.id)
    }
}
