import Codecs
import Ethereum
import Failures

extension Inspection {
    func inspect(_ data: TypedData) {
        show("Network", data.chainID.map { chainID == nil ? "chain id \($0)" : chain.label } ?? "any network")
        showSigner(as: "Signer")
        say("Sign \(data.primaryType) data whose meaning is not known here.")
        show("message", all: data.message)
        show("domain", all: data.domain)
        raiseUncountable(.unknownTypedData, "What a contract would do with this data is not known here.")
    }

    /// ERC-8213's labels, which other tools use too.
    func showDigests(of data: TypedData) {
        show("Domain Hash", "\(data.domainHash)")
        if let hash = data.messageHash { show("Message Hash", "\(hash)") }
        show("EIP-712 Digest", "\(data.signingHash)")
    }
}
