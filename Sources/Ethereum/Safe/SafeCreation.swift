import Codecs

/// A call of a proxy factory that creates a Safe. Its arguments fix the Safe's address.
package struct SafeCreation: Hashable, Sendable {
    /// The arguments of `setup`, which a new Safe runs once.
    package struct Setup: Hashable, Sendable {
        package static let function = ABIFunction(
            constant: """
                setup(address[] owners, uint256 threshold, address delegatecallTo, bytes data, \
                address fallbackHandler, address paymentToken, uint256 payment, address paymentReceiver)
                """)

        package let owners: [Address]
        package let threshold: UInt256
        /// The code at this address runs as the Safe, with `data`, unless the address is zero.
        package let delegate: Address
        package let data: Bytes
        package let fallbackHandler: Address
        /// The new Safe pays this much to its creator.
        package let payment: UInt256

        package init?(calldata: Bytes) {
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
    package static let functions: [ABIFunction] = [
        ABIFunction(constant: "createProxyWithNonce(address singleton, bytes initializer, uint256 saltNonce)"),
        ABIFunction(constant: "createProxyWithNonceL2(address singleton, bytes initializer, uint256 saltNonce)"),
        ABIFunction(
            constant: "createChainSpecificProxyWithNonce(address singleton, bytes initializer, uint256 saltNonce)"),
        ABIFunction(
            constant: "createChainSpecificProxyWithNonceL2(address singleton, bytes initializer, uint256 saltNonce)"),
    ]

    package let factory: Address
    package let singleton: Address
    package let initializer: Bytes
    package let saltNonce: UInt256
    /// A chain-specific creation gives another address on every chain.
    package let isChainSpecific: Bool

    package init(factory: Address, singleton: Address, initializer: Bytes, saltNonce: UInt256, isChainSpecific: Bool) {
        self.factory = factory
        self.singleton = singleton
        self.initializer = initializer
        self.saltNonce = saltNonce
        self.isChainSpecific = isChainSpecific
    }

    /// Gives nil if the call is not one of `functions`. The target may be any contract.
    package init?(_ call: Call) {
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
    package static func initializer(owners: [Address], threshold: UInt64, fallbackHandler: Address) -> Bytes {
        Setup.function.calldata([
            .list(owners.map(ABIValue.address)), .uint(UInt256(threshold)), .address(.zero), .bytes([]),
            .address(fallbackHandler), .address(.zero), .uint(0), .address(.zero),
        ])
    }

    package var call: Call {
        let function = Self.functions[isChainSpecific ? 2 : 0]
        return Call(to: factory, data: function.calldata([.address(singleton), .bytes(initializer), .uint(saltNonce)]))
    }

    package var setup: Setup? { Setup(calldata: initializer) }

    /// Derives the Safe's address by CREATE2. Gives nil unless factory and singleton are Safe's own, of one version.
    package func address(on chainID: ChainID) -> Address? {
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
