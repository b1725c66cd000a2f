import Codecs
import Ethereum
import Failures

// These methods word a value the same way wherever it appears.
extension Inspection {
    private static let maxShownBytes: Int = 2048
    static let maxShownTextLength: Int = 16_384

    var chain: Chain { directory.chain(chainID) }

    var wrappedCoin: Address? { Token.builtIn.first { $0.chainID == chainID && isWrappedCoin($0.address) }?.address }

    /// Any contract may have a `deposit`, so only a known token that is named after the coin counts.
    func isWrappedCoin(_ token: Address) -> Bool {
        guard let unit = directory.denomination(of: asset(token)) else { return false }
        return unit == Denomination(symbol: "W" + (chain.isBuiltIn ? chain.coin.symbol : "ETH"), decimals: 18)
    }

    func asset(_ id: AssetID) -> ChainAsset { ChainAsset(chainID: chainID, id: id) }
    func asset(_ token: Address) -> ChainAsset { asset(.token(token)) }

    func describe(_ address: Address) -> String { directory.describe(address, on: chainID) }

    func describe(_ amount: UInt256, of id: AssetID) -> String { directory.describe(amount, of: asset(id)) }
    func describe(_ amount: UInt256, of token: Address) -> String { describe(amount, of: .token(token)) }

    /// Nobody reads pages of hex, so a hash stands for the end of long data.
    func describe(_ bytes: Bytes) -> String {
        guard bytes.count > Self.maxShownBytes else { return bytes.prefixedHex }
        return "\(Bytes(bytes.prefix(128)).prefixedHex)... (\(describeByHash(bytes)))"
    }

    func describeByHash(_ bytes: Bytes) -> String {
        "\(bytes.count) bytes, with the Keccak-256 hash \(Hash(keccak: bytes))"
    }

    /// `time` is in seconds since 1970.
    func describe(time: UInt256) -> String {
        guard let text = time.asUInt64.flatMap(Timestamp.text) else { return "no end (\(time.quantity))" }
        return String(text.map { $0 == "T" ? " " : $0 })
    }

    func show(_ label: String, address: Address) { show(label, describe(address)) }

    func showSigner(as label: String) {
        show(label, request.from.map(describe) ?? "not named in the request")
    }
}

extension Transaction {
    /// Describes the price as in `21000 gas at up to 30 gwei, tip 1 gwei`.
    package var price: String {
        let cap: String = Denomination.gwei.format(fees.cap)
        return kind.hasTip
            ? "\(gas) gas at up to \(cap), tip \(Denomination.gwei.format(fees.tip))" : "\(gas) gas at \(cap)"
    }
}

extension Transaction.Kind {
    package var title: String {
        switch self {
        case .legacy: "0 (legacy)"
        case .accessList: "1 (EIP-2930)"
        case .feeMarket: "2 (EIP-1559)"
        case .delegating: "4 (EIP-7702)"
        }
    }
}
