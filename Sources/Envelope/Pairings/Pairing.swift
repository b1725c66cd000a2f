import Codecs
import Ethereum
import Failures
import Platform

/// A pairing is the public half of a wallet: all that a watcher needs, and nothing that can spend.
package struct Pairing: Equatable, Sendable {
    /// Our own signer gives this device name in a pairing.
    package static let ourDevice: String = "coldpair"

    package enum Accounts: Equatable, Sendable {
        case range(KeyRange)
        case list([Account])
    }

    /// The addresses at `branch/0`, `branch/1`, … under one extended key.
    package struct KeyRange: Equatable, Sendable {
        package let xpub: Xpub
        /// The xpub's own path, which a bare xpub does not tell.
        package let path: DerivationPath?
        package let branch: [UInt32]

        package init(xpub: Xpub, path: DerivationPath?, branch: [UInt32]) {
            self.xpub = xpub
            self.path = path
            self.branch = branch
        }
    }

    package struct Account: Equatable, Sendable {
        package let address: Address
        package let key: PublicKey?
        package let path: DerivationPath?

        package init(key: PublicKey, path: DerivationPath?) {
            address = key.address
            self.key = key
            self.path = path
        }

        package init(address: Address) {
            self.address = address
            key = nil
            path = nil
        }
    }

    /// The device is the signer's maker, or nil for an address or xpub that was typed in.
    package let device: String?
    /// Makers differ on which key the fingerprint names, so it is only stored and sent back.
    package let fingerprint: Fingerprint?
    package let accounts: Accounts

    package init(device: String?, fingerprint: Fingerprint?, accounts: Accounts) {
        self.device = device
        self.fingerprint = fingerprint
        self.accounts = accounts
    }

    /// Reads an address or an xpub. Gives nil if the text looks like neither.
    package init?(typed text: String) throws {
        if Address.looksLike(text) {
            self.init(device: nil, fingerprint: nil, accounts: .list([Account(address: try Address(parsing: text))]))
            return
        }
        guard Xpub.looksLike(text) else { return nil }
        let xpub = try Xpub(parsing: text)
        let range = KeyRange(xpub: xpub, path: nil, branch: try Self.defaultBranch(atDepth: Int(xpub.depth)))
        self.init(device: nil, fingerprint: nil, accounts: .range(range))
    }

    /// The capacity is the number of listed addresses, or nil if the pairing can derive any number.
    package var capacity: Int? { if case .list(let list) = accounts { list.count } else { nil } }

    /// Returns the accounts at `indexes`, leaving out those that the pairing lacks.
    package func accounts(at indexes: Range<UInt32>) throws -> [Account] {
        switch accounts {
        case .list(let list):
            return Array(list.dropFirst(Int(indexes.lowerBound)).prefix(indexes.count))
        case .range(let range):
            let parent: ExtendedPublicKey = try range.xpub.extendedKey.descendant(range.branch)
            return try Parallel.map(indexes) {
                Account(key: try parent.child($0).key, path: range.path?.appending(range.branch + [$0]))
            }
        }
    }

    /// An xpub at an unusual depth is refused: no wallet shows its addresses, and money sent there would seem lost.
    static func defaultBranch(atDepth depth: Int) throws -> [UInt32] {
        guard depth == 3 || depth == 4 else {
            throw Failure(
                .badKey, "the extended key is at depth \(depth), so it is not an account's",
                next: "Export the xpub at m/44'/60'/0', or use \(signer: "pair")")
        }
        return depth == 3 ? [0] : []
    }
}
