import Codecs
import Ethereum
import Failures

// The pairings of ERC-4527, as Keystone writes them and MetaMask reads them.
extension Pairing {
    static let keyType: String = "crypto-hdkey"
    static let accountType: String = "crypto-account"
    static let multiAccountType: String = "crypto-multi-accounts"

    func ur() throws -> UR {
        switch accounts {
        case .range(let range):
            var key: WireKey = wireKey(range.xpub.extendedKey.key, at: range.path)
            key.chainCode = range.xpub.extendedKey.chainCode.bytes
            key.children = WirePath(steps: range.branch + [nil], depth: 0)
            key.parent = range.xpub.parent
            key.note = range.branch.isEmpty ? "account.ledger_legacy" : "account.standard"
            return UR(type: Self.keyType, cbor: key.cbor)
        case .list(let list):
            let keys: [WireKey] = list.compactMap { account in account.key.map { wireKey($0, at: account.path) } }
            if keys.count == 1 { return UR(type: Self.keyType, cbor: keys[0].cbor) }
            let entries: [CBOR] = keys.map { key in
                var key: WireKey = key
                key.note = "account.ledger_live"
                return .tagged(WireKey.tag, key.cbor)
            }
            return UR(type: Self.accountType, cbor: .map(omittingNil: [1: fingerprint?.cbor, 2: .array(entries)]))
        }
    }

    private func wireKey(_ key: PublicKey, at path: DerivationPath?) -> WireKey {
        let origin: WirePath? = path.map {
            WirePath(steps: $0.steps, source: fingerprint, depth: UInt8(clamping: $0.steps.count))
        }
        return WireKey(key: key.compressed, coinType: 60, origin: origin, name: device)
    }

    init(key cbor: CBOR) throws {
        let key = try WireKey(cbor: cbor)
        let isBitcoinKey = try key.coinType == 0 || key.origin?.path().coinType == 0
        guard !isBitcoinKey else { throw Self.noEthereumKey }
        try self.init(keys: [key], device: key.name, fingerprint: key.origin?.source)
    }

    /// Reads a `crypto-account` or `crypto-multi-accounts`, which may hold other coins' keys too.
    init(accounts cbor: CBOR) throws {
        try WireKey.refusePrivate(within: cbor)
        // Bitcoin's entries are wrapped in script tags.
        let all: [WireKey] = try cbor.required(2) { try $0.items() }.compactMap { entry in
            guard case .tagged(WireKey.tag, let key) = entry else { return nil }
            return try WireKey(cbor: key)
        }
        let keys: [WireKey] = try all.filter { try $0.coinType == 60 || $0.origin?.path().coinType == 60 }
        try self.init(
            keys: keys, device: cbor.optional(3) { try $0.text() } ?? keys.first?.name,
            fingerprint: cbor.required(1, Fingerprint.init(cbor:)))
    }

    private init(keys: [WireKey], device: String?, fingerprint: Fingerprint?) throws {
        guard !keys.isEmpty else { throw Self.noEthereumKey }
        // BIP-32 puts a zero before a private key, whatever the flags say.
        guard !keys.contains(where: { $0.key.count == 33 && $0.key[0] == 0 }) else { throw Failure.privateKeyOnline }
        let accounts: Accounts =
            if let range = try keys.compactMap(KeyRange.init).first {
                .range(range)
            } else {
                .list(try keys.map(Account.init))
            }
        self.init(device: device ?? "unknown", fingerprint: fingerprint, accounts: accounts)
    }

    private static let noEthereumKey = Failure(
        .wrongKind, "the pairing holds no Ethereum key", next: "On the signer, export the Ethereum account")
}

extension Pairing.KeyRange {
    /// Gives nil if the key belongs to a single address, and so has no range under it.
    fileprivate init?(_ wire: WireKey) throws {
        let path: DerivationPath? = try wire.origin?.path()
        guard let chainCode = wire.chainCode, path?.steps.count != 5 else { return nil }
        guard let path else { throw Failure.malformed("the pairing's key has no path") }
        let usual: [UInt32] = try Pairing.defaultBranch(atDepth: path.steps.count)
        let children: [UInt32?] = wire.children?.steps ?? usual + [nil]
        guard children == [nil] || children == [0, nil] else {
            throw Failure.malformed("the pairing's addresses are neither at 0/* nor at *")
        }
        let key = ExtendedPublicKey(key: try PublicKey(compressed: wire.key), chainCode: try Hash(bytes: chainCode))
        self.init(
            xpub: Xpub(key, path: path, parent: wire.parent ?? Fingerprint(0)), path: path,
            branch: children.compactMap { $0 })
    }
}

extension Pairing.Account {
    fileprivate init(_ wire: WireKey) throws {
        self.init(key: try PublicKey(compressed: wire.key), path: try wire.origin?.path())
    }
}
