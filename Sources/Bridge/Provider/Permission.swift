import Codecs
import Failures

/// EIP-2255's permissions. There is one, to see the site's address, and an allowed site has it.
enum Permission {
    private static let accounts: String = "eth_accounts"

    static func granted(to site: Site?) -> JSON {
        guard let site else { return .array([]) }
        let caveat: JSON = ["type": "restrictReturnedAccounts", "value": [site.account.address]]
        return .array([["invoker": site.origin, "parentCapability": accounts, "caveats": [caveat]]])
    }

    /// Refuses a request that does not name `eth_accounts`. Any other permission in the request is ignored.
    static func requireAccounts(in parameters: [JSON]) throws {
        guard parameters.first?[accounts] != nil else {
            throw Failure(.usage, "the only permission is \(accounts)", next: "Give [{\"\(accounts)\": {}}]")
        }
    }
}
