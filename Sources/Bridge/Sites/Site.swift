import Accounts
import Codecs
import Ethereum

/// An origin that may see one address and ask for its signatures.
package struct Site: Sendable, JSONConvertible {
    package let origin: Origin
    package let account: Account
    /// The chain that the site has switched to. Until it does, it follows the network in use.
    package let chainID: ChainID?

    package var json: JSON {
        ["origin": origin, "wallet": account.label, "address": account.address, "chainId": chainID]
    }
}
