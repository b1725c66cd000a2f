import Accounts
import Codecs
import Envelope
import Ethereum
import Failures
import Payments

/// What a signing call asks for, read from its parameters.
struct SigningCall {
    enum Content {
        case order(Order)
        case message(Payload)
    }

    /// Nil where a transaction leaves the sender to the wallet.
    let sender: Address?
    let content: Content
    private(set) var options = DraftOptions()

    init(_ method: SigningMethod, _ parameters: [JSON], on chainID: ChainID) throws {
        switch method {
        case .sendTransaction, .signTransaction:
            let object: JSON = parameters.first?.omittingNulls ?? .null
            try Self.require(chainID, stated: object.optional("chainId") { try $0.looseQuantity() })
            sender = try object.optional("from")
            content = .order(try Order(siteTransaction: object))
            options = try DraftOptions(siteTransaction: object)
            options.isSignOnly = method == .signTransaction
        case .personalSign, .sign:
            let (address, data) = try Self.split(parameters, addressComesFirst: method == .sign)
            let text = try String(json: data)
            sender = address
            content = .message(.personalMessage(Hex.decode(prefixed: text) ?? Bytes(text.utf8)))
        case .typedData, .typedDataV1, .typedDataV3, .typedDataV4:
            let (address, data) = try Self.split(parameters, addressComesFirst: true)
            let json: JSON = if case .string(let text) = data { try JSON(parsing: Bytes(text.utf8)) } else { data }
            let payload = try Payload(typedData: json)
            if case .typedData(let typed) = payload { try Self.require(chainID, stated: typed.chainID) }
            sender = address
            content = .message(payload)
        }
    }

    /// Tells a retry from another call. Clients estimate gas and fees anew for each try, so those count only where
    /// the caller gets the signed bytes.
    func digest(from account: Account, on chainID: ChainID) -> Hash {
        var parts: [any JSONConvertible] = [account.address]
        switch content {
        case .message(let payload):
            parts += [payload.signingHash]
        case .order(let order):
            let call: Call = order.call
            parts += [chainID, call.to, call.value, call.data.hex, order.authorizations, options.nonce]
            if options.isSignOnly {
                parts += [options.gas, options.feeCap, options.tip, options.gasPrice, options.isLegacy]
            }
        }
        return Hash(keccak: JSON.array(parts.map(\.json)).compact)
    }

    private static func require(_ chainID: ChainID, stated: UInt256?) throws {
        guard let stated, stated.asChainID != chainID else { return }
        throw Failure(
            .usage, "this is for chain id \(stated), but the site is on chain id \(chainID)",
            next: "Call wallet_switchEthereumChain first")
    }

    /// Wallets have never agreed on the order of the parameters, so `addressComesFirst` decides only where both could
    /// be the address.
    private static func split(_ parameters: [JSON], addressComesFirst: Bool) throws -> (Address, JSON) {
        let orders: [(address: Int, data: Int)] = addressComesFirst ? [(0, 1), (1, 0)] : [(1, 0), (0, 1)]
        for order in orders where parameters.count >= 2 {
            guard case .string(let text) = parameters[order.address], Hex.decode(prefixed: text)?.count == 20 else {
                continue
            }
            return (try Address(parsing: text), parameters[order.data])
        }
        throw Failure.malformed("an address and the data to sign were expected")
    }
}
