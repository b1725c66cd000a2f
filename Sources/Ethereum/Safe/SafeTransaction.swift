import Codecs

/// A Safe transaction: exactly what its owners sign. The hash is that of Safes from 1.3.0 on.
public struct SafeTransaction: Hashable, Sendable {
    /// With all of these zero, a call that fails undoes the whole execution, and the Safe refunds nobody.
    public struct GasTerms: Hashable, Sendable {
        public var safeTxGas: UInt256 = 0
        public var baseGas: UInt256 = 0
        public var gasPrice: UInt256 = 0
        public var gasToken: Address = .zero
        public var refundReceiver: Address = .zero

        public static let none = GasTerms()
    }

    public static let execFunction = ABIFunction(
        constant: """
            execTransaction(address to, uint256 value, bytes data, uint8 operation, uint256 safeTxGas, \
            uint256 baseGas, uint256 gasPrice, address gasToken, address refundReceiver, bytes signatures)
            """)

    public let safe: Address
    public let chainID: ChainID
    public let nonce: UInt64
    public let call: SafeCall
    public let gasTerms: GasTerms

    public init(safe: Address, chainID: ChainID, nonce: UInt64, call: SafeCall, gasTerms: GasTerms = .none) {
        self.safe = safe
        self.chainID = chainID
        self.nonce = nonce
        self.call = call
        self.gasTerms = gasTerms
    }

    /// Gives nil unless signing the data signs this very transaction.
    public init?(_ data: TypedData) {
        guard let safe = data.verifyingContract, let chainID = data.chainID?.asChainID,
            let nonce = data.message["nonce"].uint?.asUInt64
        else { return nil }
        self.init(fields: data.message, safe: safe, chainID: chainID, nonce: nonce)
        guard hash == data.signingHash else { return nil }
    }

    /// Reads a `SafeTx` or the arguments of `execTransaction`, which lack the nonce.
    public init?(fields: DecodedValue, safe: Address, chainID: ChainID, nonce: UInt64) {
        guard let target = fields["to"].address, let value = fields["value"].uint, let data = fields["data"].bytes,
            let operation = fields["operation"].uint, let safeTxGas = fields["safeTxGas"].uint,
            let baseGas = fields["baseGas"].uint, let gasPrice = fields["gasPrice"].uint,
            let gasToken = fields["gasToken"].address, let refundReceiver = fields["refundReceiver"].address
        else { return nil }
        self.init(
            safe: safe, chainID: chainID, nonce: nonce,
            call: SafeCall(target: target, value: value, data: data, operation: operation),
            gasTerms: GasTerms(
                safeTxGas: safeTxGas, baseGas: baseGas, gasPrice: gasPrice, gasToken: gasToken,
                refundReceiver: refundReceiver))
    }

    /// A rejection only uses up its nonce, which voids all else that was signed for it.
    public var isRejection: Bool { call == SafeCall(target: safe) && gasTerms.gasPrice == 0 }

    /// This is the safeTxHash, which owners sign and the Safe logs.
    public var hash: Hash {
        let words: [Bytes] = [
            call.target.word, call.value.word, Hash(keccak: call.data).bytes, call.operation.word,
            gasTerms.safeTxGas.word, gasTerms.baseGas.word, gasTerms.gasPrice.word, gasTerms.gasToken.word,
            gasTerms.refundReceiver.word, UInt256(nonce).word,
        ]
        return SafeDomain(safe: safe, chainID: chainID).hash(words, as: Self.type)
    }

    public func typedData() throws -> TypedData {
        let message: JSON = [
            "to": call.target, "value": call.value, "data": call.data.prefixedHex,
            "operation": JSON.number("\(call.operation)"), "safeTxGas": gasTerms.safeTxGas, "baseGas": gasTerms.baseGas,
            "gasPrice": gasTerms.gasPrice, "gasToken": gasTerms.gasToken, "refundReceiver": gasTerms.refundReceiver,
            "nonce": UInt256(nonce),
        ]
        return try SafeDomain(safe: safe, chainID: chainID).typedData(message, as: Self.type)
    }

    /// Returns the call that carries the transaction out. Anyone may send it.
    public func execution(with signatures: [SafeSignature]) -> Call {
        let arguments: [ABIValue] = [
            .address(call.target), .uint(call.value), .bytes(call.data), .uint(call.operation),
            .uint(gasTerms.safeTxGas), .uint(gasTerms.baseGas), .uint(gasTerms.gasPrice), .address(gasTerms.gasToken),
            .address(gasTerms.refundReceiver), .bytes(SafeSignature.joined(signatures)),
        ]
        return Call(to: safe, data: Self.execFunction.calldata(arguments))
    }

    private static let type = ABIFunction(
        constant: """
            SafeTx(address to, uint256 value, bytes data, uint8 operation, uint256 safeTxGas, uint256 baseGas, \
            uint256 gasPrice, address gasToken, address refundReceiver, uint256 nonce)
            """)
}
