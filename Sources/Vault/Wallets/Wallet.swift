import AddressBook
import Codecs
import Envelope
import Ethereum
import Failures
import Keys
import Platform

/// A wallet is the manifest's record of one secret. Nothing in the record can spend.
package struct Wallet {
    package enum Kind: String, CaseIterable, JSONReadable {
        case mnemonic
        case key
        case shares
    }

    /// This many addresses are searched when no path is known.
    package static let searchDepth: UInt32 = 1000

    package internal(set) var name: String
    package let id: UUID
    package let kind: Kind
    /// This is the name of the wallet's file in `keystore/`.
    package let file: String
    var sha256: Bytes = []
    /// This is the wallet's first address.
    package let address: Address
    package let fingerprint: Fingerprint
    /// A wallet that is a single private key has no scheme.
    package let scheme: PathScheme?
    package let hasPassphrase: Bool
    package let pairing: Pairing
    /// A wallet counts as backed up once it has been exported, or a backup of it has been checked.
    package internal(set) var isBackedUp: Bool = false

    /// Makes a new record, whose file has yet to be sealed.
    init(named name: String, for keyring: Keyring) throws {
        self.name = name
        id = UUID(version: 4, material: try Random.bytes(count: 16))
        let time: Substring = (Timestamp.text(Clock.now) ?? "1970-01-01T00:00:00Z").replacing(":", with: "-").dropLast()
        file = "UTC--\(time).000000000Z--\(id)"
        kind = keyring.kind
        address = keyring.address
        fingerprint = keyring.fingerprint
        scheme = keyring.scheme
        hasPassphrase = keyring.hasPassphrase
        pairing = try keyring.pairing()
    }

    package static func check(name: String, isFreeAmong wallets: [Wallet]) throws {
        try NameRule.check(name, of: "wallet")
        guard !name.contains("/") else {
            throw Failure(.usage, "the wallet's name holds a slash", next: "Choose another: NAME/3 names an address")
        }
        guard !wallets.contains(where: { $0.name.lowercased() == name.lowercased() }) else {
            throw Failure(.exists, "there is a wallet \(name.quoted) already", next: "Choose another name")
        }
    }

    func hasSameKeys(as other: Wallet) -> Bool {
        address == other.address && fingerprint == other.fingerprint && scheme == other.scheme
    }

    var isGone: Failure {
        Failure(
            .notFound, "another command has removed the wallet \(name.quoted)", next: "See \(command: "wallet list")")
    }

    /// Returns the address at `path`, if the wallet's public keys alone give it.
    func address(at path: DerivationPath) throws -> Address? {
        guard case .range = pairing.accounts else {
            return try pairing.accounts(at: 0..<Self.searchDepth).first { $0.path == path }?.address
        }
        guard let index = path.steps.last, index < DerivationPath.hardened, scheme?.path(at: index) == path else {
            return nil
        }
        return try pairing.accounts(at: index..<index + 1).first?.address
    }

    /// Returns the label of the address at `index`, which is the same as the watcher's.
    package func label(at index: Int) -> String { index == 0 ? name : "\(name)/\(index)" }

    /// Returns the wallet's first addresses with their labels, as far as its public keys give them.
    func labels(count: UInt32) throws -> [(Address, String)] {
        try pairing.accounts(at: 0..<count).enumerated().map { ($1.address, label(at: $0)) }
    }
}

extension Wallet: JSONReadable {
    func json() throws -> JSON {
        [
            "name": name, "id": id, "kind": kind.rawValue, "file": file, "sha256": sha256.hex, "address": address,
            "fingerprint": fingerprint, "scheme": scheme?.members, "passphrase": hasPassphrase,
            "pairing": try pairing.json(), "backedUp": isBackedUp,
        ]
    }

    package init(json: JSON) throws {
        name = try json.required("name")
        id = try json.required("id")
        kind = try json.required("kind")
        file = try json.required("file")
        guard file.hasPrefix("UTC--"), file.utf8.allSatisfy({ $0 > 0x20 && $0 != UInt8(ascii: "/") }) else {
            throw Failure.malformed("\(file.quoted) is not the name of a wallet file")
        }
        sha256 = try json.required("sha256") { try $0.bareHex() }
        address = try json.required("address")
        fingerprint = try json.required("fingerprint")
        scheme = try json.optional("scheme", PathScheme.init(members:))
        hasPassphrase = try json.required("passphrase")
        pairing = try json.required("pairing")
        isBackedUp = try json.required("backedUp")
    }
}
