import Codecs
import Ethereum
import Node
import Screens

/// A site's call for a signature. It is kept until the site has had its answer, even if the caller hangs up.
struct DappRequest: Sendable {
    /// What a request needs while it waits for the person's consent on the page.
    struct PendingConsent: Sendable {
        /// The call's parameters, from which it is drafted once the person consents.
        let parameters: [JSON]
        /// The review that names its dangers.
        let review: ReviewCard
    }

    /// The ticket is random, so that only the caller and the page can name the request.
    let ticket: String
    let origin: Origin
    let title: String?
    let chainID: ChainID
    let method: SigningMethod
    /// A call and its retry have the same digest.
    let digest: Hash
    var awaitingConsent: PendingConsent?
    var draft: UUID?
    /// With a draft, this is the node's last refusal to send it. Without one, it is why there will be none.
    var refusal: RPCError?
}
