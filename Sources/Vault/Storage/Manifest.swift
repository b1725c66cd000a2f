import AddressBook
import Codecs
import Ethereum
import Failures
import Keys

/// The manifest holds all of the vault's state except its secrets, and the digests of the vault's other files.
package struct Manifest {
    package static let format: String = "coldpair-vault"
    package static let version: UInt64 = 2

    /// The counter rises with each change, so that a person can notice a whole home put back to an earlier state.
    package internal(set) var counter: UInt64 = 0
    package internal(set) var wallets: [Wallet] = []
    package internal(set) var trust = Trust()
    package internal(set) var spending = Spending()
    /// A vault from release 0.1.0 stays at version 1 until it or its journal holds something that that release would
    /// refuse, lose or ignore.
    private(set) var statedVersion: UInt64 = Manifest.version
    var derivation: KeyDerivation
    var journal: Journal.Head

    init(derivation: KeyDerivation) throws {
        self.derivation = derivation
        journal = try Journal().head()
    }

    mutating func raiseVersion(entriesFitVersion1: Bool) {
        let fitsVersion1 = trust.fitsVersion1 && !spending.namesAccounts && entriesFitVersion1
        if !fitsVersion1 { statedVersion = Self.version }
    }

    package func wallet(named name: String) throws -> Wallet {
        guard let wallet = wallets.first(where: { $0.name == name }) else {
            let shown: String = NameRule.problem(with: name) == nil ? name.quoted : "of that name"
            throw Failure(.notFound, "there is no wallet \(shown)", next: "See \(signer: "wallet list")")
        }
        return wallet
    }
}

extension Manifest {
    /// The file ends with the MAC's value and then these bytes. The MAC covers every byte before its value.
    private static let closing = Bytes("\"\n}\n".utf8)
    private static let macSize: Int = "0x".utf8.count + 64

    /// Reads the file's content without authenticating it.
    init(sealed: Bytes, at path: String) throws {
        do {
            try self.init(json: JSON(parsing: sealed))
        } catch let failure as Failure where failure.code != .newerVersion {
            throw Failure.damaged(path, "is damaged (\(failure.cause))")
        }
    }

    private init(json: JSON) throws {
        try json.requireVersion(Self.version, of: Self.format)
        statedVersion = try json.required("version")
        derivation = try KeyDerivation(json: json)
        counter = try json.required("counter")
        wallets = try json.required("wallets")
        trust = try Trust(json: json)
        spending = try json.required("spending")
        journal = try json.required("journal")
    }

    func sealed(with key: DerivedKey) throws -> Bytes {
        let head: JSON = ["format": Self.format, "version": statedVersion, "counter": counter]
        let rest: JSON = ["spending": spending, "journal": journal, "mac": ""]
        let object: JSON = head.merging(derivation.json)
            .merging(["passwordCheck": try Self.passwordCheck(of: key), "wallets": try wallets.map { try $0.json() }])
            .merging(trust.json(version: statedVersion)).merging(rest)
        let covered = Bytes(object.pretty.dropLast(Self.closing.count))
        // The manifest must parse again: a descriptor that fits the parser's limits alone may exceed them when nested
        // in it.
        _ = try JSON(parsing: covered + Self.closing)
        return covered + (try Self.authenticator(of: key).tag(covered)).description.utf8 + Self.closing
    }

    static func isAuthentic(_ sealed: Bytes, under key: DerivedKey) throws -> Bool {
        let covered = Bytes(sealed.dropLast(macSize + closing.count))
        let end: ArraySlice<UInt8> = sealed[covered.count...]
        guard let mac = Hex.decode(prefixed: String(decoding: end.prefix(macSize), as: UTF8.self)), mac.count == 32,
            end.elementsEqual(mac.prefixedHex.utf8 + closing)
        else { return false }
        return try authenticator(of: key).accepts(Hash(bytes: mac), for: covered)
    }

    /// Whether the password is the right one, whatever else has happened to the file.
    static func passesPasswordCheck(_ sealed: Bytes, under key: DerivedKey) throws -> Bool {
        try JSON(parsing: sealed)["passwordCheck"] == passwordCheck(of: key).json
    }

    private static func authenticator(of key: DerivedKey) throws -> Authenticator {
        try key.authenticator(for: "coldpair manifest")
    }

    private static func passwordCheck(of key: DerivedKey) throws -> Hash {
        try key.authenticator(for: "coldpair password check").tag([])
    }
}
