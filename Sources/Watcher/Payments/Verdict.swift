import Codecs
import Ethereum
import Failures

/// Who stands behind a signature.
package struct Verdict {
    package let signer: Address
    package let isByContract: Bool

    /// `watcher` is called only if a contract has to be asked, and may have no network to give.
    package init(on signature: Bytes, of digest: Hash, claimedBy claimed: Address?, watcher: () throws -> Watcher?)
        throws
    {
        // Some wallets end a signature in 0 or 1 where others write 27 or 28.
        let isPlain: Bool = signature.count == 65 && [0, 1, 27, 28].contains(signature[64])
        let recovered: Address? =
            isPlain ? try Signature(bytes: signature[..<64] + [27 + signature[64] % 27]).signer(of: digest) : nil
        if let recovered, recovered == claimed ?? recovered {
            (signer, isByContract) = (recovered, false)
        } else if let claimed, try watcher()?.contractAccepts(signature, of: digest, at: claimed) == true {
            (signer, isByContract) = (claimed, true)
        } else {
            let cause: String = claimed.map { "\($0) did not sign this message" } ?? "this is not a key's signature"
            throw Failure(
                .wrongSignature, cause,
                next: "Check the message byte for byte. For a contract wallet, give --from and choose its network")
        }
    }
}
