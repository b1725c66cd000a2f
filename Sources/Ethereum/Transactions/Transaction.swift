import Codecs
import Failures

/// An unsigned transaction: exactly the fields that a signature covers.
public struct Transaction: Hashable, Sendable {
    public enum Kind: UInt8, Sendable {
        case legacy = 0
        /// EIP-2930
        case accessList = 1
        /// EIP-1559
        case feeMarket = 2
        /// EIP-7702
        case delegating = 4

        public init(number: UInt256) throws {
            guard let kind = number.asUInt64.flatMap(UInt8.init(exactly:)).flatMap(Kind.init(rawValue:)) else {
                let name: String = number == 3 ? "a blob transaction (type 3)" : "a transaction of type \(number)"
                throw Failure(.unsupported, "\(name) is not supported", next: "Use type 0, 1, 2 or 4")
            }
            self = kind
        }

        public var hasTip: Bool { self == .feeMarket || self == .delegating }
    }

    /// Fees bound the price of a unit of gas. For a kind without a tip, both numbers are its gas price.
    public struct Fees: Hashable, Sendable {
        public let cap: UInt256
        public let tip: UInt256

        public init(cap: UInt256, tip: UInt256) {
            self.cap = cap
            self.tip = tip
        }

        public init(gasPrice: UInt256) { self.init(cap: gasPrice, tip: gasPrice) }
    }

    public struct Access: Hashable, Sendable {
        public let address: Address
        public let storageKeys: [Hash]
    }

    public var kind: Kind
    /// The chain id is nil for a legacy transaction from before EIP-155, which is valid on every chain.
    public var chainID: ChainID?
    public var nonce: UInt64
    public var call: Call
    public var gas: UInt64
    public var fees: Fees
    public var accessList: [Access]
    public var authorizations: [SignedAuthorization]

    public init(
        kind: Kind, chainID: ChainID?, nonce: UInt64, call: Call, gas: UInt64, fees: Fees,
        accessList: [Access] = [], authorizations: [SignedAuthorization] = []
    ) {
        self.kind = kind
        self.chainID = chainID
        self.nonce = nonce
        self.call = call
        self.gas = gas
        self.fees = fees
        self.accessList = accessList
        self.authorizations = authorizations
    }

    public var signingHash: Hash { Hash(keccak: unsignedBytes) }

    public func worstCaseFee() throws -> UInt256 { try fees.cap.times(gas) }
    /// This fee stops at the largest number instead of overflowing, since showing it must not fail.
    public var worstCaseFeeOrMax: UInt256 { fees.cap.product(with: gas) ?? .max }

    /// The intent is a hash of what the transaction does, whatever its nonce and price.
    public var intent: Hash {
        var writer = RLPWriter()
        writer.appendList { fields in
            call.append(to: &fields)
            for authorization in authorizations { fields.append(authorization.rlp) }
        }
        return Hash(keccak: writer.output)
    }
}

/// A call is what a transaction asks for, apart from its nonce and its price.
public struct Call: Hashable, Sendable {
    /// A call with no recipient creates a contract.
    public var to: Address?
    public var value: UInt256
    public var data: Bytes

    public init(to: Address?, value: UInt256 = 0, data: Bytes = []) {
        self.to = to
        self.value = value
        self.data = data
    }

    /// ERC-8213 defines this digest.
    public var calldataDigest: Hash { Hash(keccak: UInt256(UInt64(data.count)).word + data) }
}
