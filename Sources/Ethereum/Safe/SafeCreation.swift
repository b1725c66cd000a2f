import Codecs

/// A call of a proxy factory that creates a Safe. Its arguments fix the Safe's address.
public struct SafeCreation: Hashable, Sendable {
    /// The arguments of `setup`, which a new Safe runs once.
    public struct Setup: Hashable, Sendable {
        public static let function = ABIFunction(
            constant: """
                setup(address[] owners, uint256 threshold, address delegatecallTo, bytes data, \
                address fallbackHandler, address paymentToken, uint256 payment, address paymentReceiver)
                """)

        public let owners: [Address]
        public let threshold: UInt256
        /// The code at this address runs as the Safe, with `data`, unless the address is zero.
        public let delegate: Address
        public let data: Bytes
        public let fallbackHandler: Address
        /// The new Safe pays this much to its creator.
        public let payment: UInt256

        public init?(calldata: Bytes) {
            guard let values = Self.function.decode(calldata: calldata)?.values, let owners = values[0].list,
                let threshold = values[1].uint, let delegate = values[2].address, let data = values[3].bytes,
                let fallbackHandler = values[4].address, let payment = values[6].uint
            else { return nil }
            self.owners = owners.compactMap(\.address)
            self.threshold = threshold
            self.delegate = delegate
            self.data = data
            self.fallbackHandler = fallbackHandler
            self.payment = payment
        }
    }

    /// The functions that end in `L2` also log their arguments. 1.5.0 has them.
    public static let functions: [ABIFunction] = [
        ABIFunction(constant: "createProxyWithNonce(address singleton, bytes initializer, uint256 saltNonce)"),
        ABIFunction(constant: "createProxyWithNonceL2(address singleton, bytes initializer, uint256 saltNonce)"),
        ABIFunction(
            constant: "createChainSpecificProxyWithNonce(address singleton, bytes initializer, uint256 saltNonce)"),
        ABIFunction(
            constant: "createChainSpecificProxyWithNonceL2(address singleton, bytes initializer, uint256 saltNonce)"),
    ]

    public let factory: Address
    public let singleton: Address
    public let initializer: Bytes
    public let saltNonce: UInt256
    /// A chain-specific creation gives another address on every chain.
    public let isChainSpecific: Bool

    public init(factory: Address, singleton: Address, initializer: Bytes, saltNonce: UInt256, isChainSpecific: Bool) {
        self.factory = factory
        self.singleton = singleton
        self.initializer = initializer
        self.saltNonce = saltNonce
        self.isChainSpecific = isChainSpecific
    }

    /// Gives nil if the call is not one of `functions`. The target may be any contract.
    public init?(_ call: Call) {
        guard let factory = call.to,
            let function = Self.functions.first(where: { call.data.starts(with: $0.selector) }),
            let values = function.decode(calldata: call.data)?.values, let singleton = values[0].address,
            let initializer = values[1].bytes, let saltNonce = values[2].uint
        else { return nil }
        self.init(
            factory: factory, singleton: singleton, initializer: initializer, saltNonce: saltNonce,
            isChainSpecific: function.name.hasPrefix("createChainSpecific"))
    }

    /// Returns a set-up that runs no other code and pays nobody.
    public static func initializer(owners: [Address], threshold: UInt64, fallbackHandler: Address) -> Bytes {
        Setup.function.calldata([
            .list(owners.map(ABIValue.address)), .uint(UInt256(threshold)), .address(.zero), .bytes([]),
            .address(fallbackHandler), .address(.zero), .uint(0), .address(.zero),
        ])
    }

    public var call: Call {
        let function = Self.functions[isChainSpecific ? 2 : 0]
        return Call(to: factory, data: function.calldata([.address(singleton), .bytes(initializer), .uint(saltNonce)]))
    }

    public var setup: Setup? { Setup(calldata: initializer) }

    /// Derives the Safe's address by CREATE2. Gives nil unless factory and singleton are Safe's own, of one version.
    public func address(on chainID: ChainID) -> Address? {
        guard let factory = SafeContract(at: factory), factory.role == .proxyFactory,
            let singleton = SafeContract(at: singleton), singleton.version == factory.version,
            let initCodeHash = singleton.proxyInitCodeHash
        else { return nil }
        // The factory of 1.3.0 cannot make a Safe for one chain, so nothing could ever stand at that address.
        guard !isChainSpecific || factory.version != .v1_3_0 else { return nil }
        let chain: Bytes = isChainSpecific ? UInt256(chainID.value).word : []
        let salt = Hash(keccak: Hash(keccak: initializer).bytes + saltNonce.word + chain)
        return Address(lastBytesOf: Hash(keccak: [0xff] + factory.address.bytes + salt.bytes + initCodeHash.bytes))
    }
}
