import Accounts
import Codecs
import Ethereum
import Failures
import Node

/// The key or the contract wallet that made a signature.
package struct SignatureVerification {
    package let signer: Address
    package let isByContract: Bool

    /// `session` is called only if a contract has to be asked, and may have no network to give.
    package init(on signature: Bytes, of digest: Hash, claimedBy claimed: Address?, session: () throws -> ChainSession?)
        throws
    {
        // Some wallets end a signature in 0 or 1 where others write 27 or 28.
        let isPlain: Bool = signature.count == 65 && [0, 1, 27, 28].contains(signature[64])
        let recovered: Address? =
            isPlain ? try Signature(bytes: signature[..<64] + [27 + signature[64] % 27]).signer(of: digest) : nil
        if let recovered, claimed == nil || claimed == recovered {
            (signer, isByContract) = (recovered, false)
        } else if let claimed,
            try session().map(ContractSignatures.init)?.contractAccepts(signature, of: digest, at: claimed) == true
        {
            (signer, isByContract) = (claimed, true)
        } else {
            let cause: String = claimed.map { "\($0) did not sign this message" } ?? "this is not a key's signature"
            throw Failure(
                .wrongSignature, cause,
                next:
                    "Check the message byte for byte. For a contract wallet, give \(option: "from") and choose its network"
            )
        }
    }
}

/// Asks contract wallets about signatures.
package struct ContractSignatures: SessionClient {
    package let session: ChainSession

    package init(_ session: ChainSession) { self.session = session }

    /// Whether the contract at `account` takes the signature as its own (ERC-1271).
    package func contractAccepts(_ signature: Bytes, of digest: Hash, at account: Address) throws -> Bool {
        let data: Bytes = ERC1271.isValidSignature.calldata([.bytes(digest.bytes), .bytes(signature)])
        return try node.ask(.call(Call(to: account, data: data))).output.map(ERC1271.accepts(result:)) ?? false
    }
}
