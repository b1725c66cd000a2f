import Codecs
import Ethereum
import Failures

extension Inspection {
    func inspect(_ data: TypedData) {
        show("Network", data.chainID.map { chainID == nil ? "chain id \($0)" : chain.label } ?? "any network")
        showSigner(as: "Signer")
        let output: DescriptorOutput? = descriptorOutput(of: data)
        if inspectByRow(data, descriptor: output) || inspectKnown(data, descriptor: output) {
            if !data.hasStandardDomain {
                raiseUncountable(
                    .unknownTypedData, "The domain is not in the standard's form, so another contract may read this.")
            }
        } else {
            if let output {
                inspect(output, at: data.verifyingContract)
                judge(data.message, by: output.roles, at: data.verifyingContract, unresolved: .unknownTypedData)
            } else {
                say("Sign \(data.primaryType.quoted) data whose meaning is not known here.")
                raiseUncountable(.unknownTypedData, "What a contract would do with this data is not known here.")
            }
            show("Message type", data.primaryType)
            show("message", all: data.message)
            checkLikeness(ofAllIn: data.message)
            checkForPermit(in: data.message, of: data.verifyingContract ?? .zero)
        }
        checkContract(inDomainOf: data)
        show("domain", all: data.domain)
        if data.chainID == nil, data.domain["verifyingContract"] != .absent {
            raise(
                .anyNetwork, "The signature names no network, so it is valid wherever that contract's address exists.")
        }
    }

    func inspect(_ data: TypedDataV1) {
        say("Sign a list of values whose meaning is not known here.")
        showSigner(as: "Signer")
        show("Kind", "typed data, version 1, tied to no network or contract")
        for entry in data.entries {
            show("\(entry.name.quoted) (\(entry.type))", all: entry.value)
            checkLikeness(ofAllIn: entry.value)
        }
        raiseUncountable(.unknownTypedData, "What a contract would do with these values is not known here.")
    }

    /// Returns false if the message is not a known one.
    private func inspectKnown(_ data: TypedData, descriptor: DescriptorOutput?) -> Bool {
        guard let known = KnownMessage(data), let contract = data.verifyingContract else { return false }
        inspect(known, Arguments(data.message), for: contract)
        if let descriptor { show(descriptor) }
        show("Message type", data.primaryType)
        return true
    }

    /// An unknown contract can pass for a known one by its address, or by a domain's name, which is whatever it likes.
    private func checkContract(inDomainOf data: TypedData) {
        guard let contract = data.verifyingContract, directory.denomination(of: asset(contract)) == nil else { return }
        checkLikeness(of: contract)
        guard let name = data.domain["name"].bytes.map({ String(decoding: $0.prefix(64), as: UTF8.self) }) else {
            return
        }
        let symbol: String = Self.symbolsByName[name.skeleton] ?? name
        guard directory.knowsToken(symbol: symbol, chainID: chainID), !isVouchedFor(contract) else { return }
        raise(.misdirected, "The domain says \(name.quoted), but the token of that name is not at \(contract).")
    }

    private static let symbolsByName: [String: String] = [
        "USD Coin".skeleton: "USDC", "Euro Coin".skeleton: "EURC", "Dai Stablecoin".skeleton: "DAI",
        "Tether USD".skeleton: "USDT", "Wrapped Ether".skeleton: "WETH", "Liquid staked Ether 2.0".skeleton: "stETH",
    ]

    private func inspect(_ known: KnownMessage, _ arguments: Arguments, for contract: Address) {
        switch known {
        case .permit: inspectPermit(arguments, of: contract)
        case .permit2Allowance: inspectPermit2Allowance(arguments, in: contract)
        case .permit2Transfer: inspectPermit2Transfer(arguments, in: contract)
        case .safeTransaction:
            inspectSafeTransaction(arguments, of: contract)
            say("You sign this as an owner of the Safe.")
            show("Safe nonce", "\(arguments.uint("nonce"))")
        case .safeMessage: inspect(safeMessage: arguments.bytes("message"), of: contract)
        }
    }

    /// The digests carry ERC-8213's labels, which other tools use too.
    func showDigests(of data: TypedData) {
        show("Domain Hash", "\(data.domainHash)")
        if let hash = data.messageHash { show("Message Hash", "\(hash)") }
        let safeName: String? =
            switch KnownMessage(data) {
            case .safeTransaction: "safeTxHash"
            case .safeMessage: "safeMessageHash"
            default: nil
            }
        show("EIP-712 Digest", "\(data.signingHash)" + (safeName.map { " (the \($0))" } ?? ""))
    }
}
