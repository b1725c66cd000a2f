import Codecs
import Failures

extension Transaction {
    /// The bytes whose hash is signed.
    public var unsignedBytes: Bytes {
        guard kind == .legacy, let chainID else { return encoded(appending: []) }
        return encoded(appending: [UInt256(chainID.value), 0, 0])
    }

    public init(unsignedBytes bytes: Bytes) throws {
        let trailer: [RLP]
        (self, trailer) = try Self.decode(bytes)
        if trailer.isEmpty { return }
        guard kind == .legacy, trailer.count == 3, trailer[1] == .bytes([]), trailer[2] == .bytes([]) else {
            throw Failure.malformed("this is not an unsigned transaction")
        }
        chainID = try Self.chainID(trailer[0].number())
    }

    /// Whether a signature follows the fields. An unsigned EIP-155 transaction has zeros in its place.
    public static func isSigned(_ bytes: Bytes) throws -> Bool {
        try decode(bytes).trailer.dropFirst().contains { $0 != .bytes([]) }
    }

    /// Encodes the fields in the order of EIP-155, 2930, 1559 and 7702, then `trailer`.
    func encoded(appending trailer: [UInt256]) -> Bytes {
        var writer = RLPWriter(typeByte: kind == .legacy ? nil : kind.rawValue)
        writer.appendList { fields in
            if kind != .legacy { fields.append(chainID?.value ?? 0) }
            fields.append(nonce)
            if kind.hasTip { fields.append(fees.tip) }
            fields.append(fees.cap)
            fields.append(gas)
            call.append(to: &fields)
            if kind != .legacy { fields.appendList { for access in accessList { $0.append(access.rlp) } } }
            if kind == .delegating { fields.append(.list(authorizations.map(\.rlp))) }
            for number in trailer { fields.append(number) }
        }
        return writer.output
    }

    /// Reverses `encoded(appending:)`. A legacy transaction's chain id is still in the trailer.
    static func decode(_ bytes: Bytes) throws -> (Transaction, trailer: [RLP]) {
        let typeByte: UInt8? = bytes.first.flatMap { (0x01..<0x80).contains($0) ? $0 : nil }
        let kind = try Kind(number: UInt256(UInt64(typeByte ?? 0)))
        var fields: ArraySlice<RLP> = try RLP(parsing: bytes.dropFirst(typeByte == nil ? 0 : 1)).items()[...]
        func next() throws -> RLP {
            guard let field = fields.popFirst() else { throw Failure.malformed("the transaction has too few fields") }
            return field
        }

        let chainID: ChainID? = kind == .legacy ? nil : try chainID(next().number())
        let nonce: UInt64 = try next().number().narrowed()
        let tip: UInt256? = kind.hasTip ? try next().number() : nil
        let cap: UInt256 = try next().number()
        let gas: UInt64 = try next().number().narrowed()
        let to: Bytes = try next().bytes()
        let call = Call(
            to: to.isEmpty ? nil : try Address(bytes: to), value: try next().number(), data: try next().bytes())
        let transaction = Transaction(
            kind: kind, chainID: chainID, nonce: nonce, call: call, gas: gas, fees: Fees(cap: cap, tip: tip ?? cap),
            accessList: kind == .legacy ? [] : try next().items().map(Access.init(rlp:)),
            authorizations: kind == .delegating ? try next().items().map(SignedAuthorization.init(rlp:)) : [])
        return (transaction, Array(fields))
    }

    /// Tools write 0 for "no chain" and then disagree on what they sign, so 0 is refused.
    static func chainID(_ number: UInt256) throws -> ChainID {
        guard number != 0 else { throw Failure.malformed("no chain has the id 0") }
        return ChainID(try number.narrowed())
    }
}

extension Call {
    func append(to fields: inout RLPWriter) {
        if let to { fields.append(to) } else { fields.append(Bytes()) }
        fields.append(value)
        fields.append(data)
    }
}

extension Transaction.Access {
    fileprivate var rlp: RLP { .list([.bytes(address.bytes), .list(storageKeys.map { .bytes($0.bytes) })]) }

    fileprivate init(rlp: RLP) throws {
        let fields: [RLP] = try rlp.items(count: 2)
        address = try Address(bytes: fields[0].bytes())
        storageKeys = try fields[1].items().map { try Hash(bytes: $0.bytes()) }
    }
}

extension Signature {
    init(yParity: UInt256, r: UInt256, s: UInt256) throws {
        guard yParity <= 1 else { throw Failure.malformed("a signature's parity is 0 or 1, not \(yParity)") }
        self.init(r: r, s: s, isYOdd: yParity == 1)
    }
}
