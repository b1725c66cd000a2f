import Codecs
import Ethereum
import Failures

extension Inspection {
    func inspect(_ data: TypedData) {
        show("Network", data.chainID.map { chainID == nil ? "chain id \($0)" : chain.label } ?? "any network")
        showSigner(as: "Signer")
        let output: DescriptorOutput? = descriptorOutput(of: data)
        if let known = KnownMessage(data), let contract = data.verifyingContract {
            inspect(known, Arguments(data.message), for: contract)
            if let output { show(output) }
            show("Message type", data.primaryType)
            if !data.hasStandardDomain {
                raiseUncountable(
                    .unknownTypedData, "The domain is not in the standard's form, so another contract may read this.")
            }
        } else {
            if let output {
                inspect(output, at: data.verifyingContract)
            } else {
                say("Sign \(data.primaryType.quoted) data whose meaning is not known here.")
                raiseUncountable(.unknownTypedData, "What a contract would do with this data is not known here.")
            }
            show("Message type", data.primaryType)
            show("message", all: data.message)
            checkLikeness(ofAllIn: data.message)
            checkForPermit(in: data.message)
        }
        show("domain", all: data.domain)
        if data.chainID == nil, data.domain["verifyingContract"] != .absent {
            raise(
                .anyNetwork, "The signature names no network, so it is valid wherever that contract's address exists.")
        }
    }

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
