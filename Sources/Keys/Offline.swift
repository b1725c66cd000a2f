import CCrypto
import CSodium
import Ethereum
import Failures
import Platform

package enum Offline {
    /// The signer's first act, before it reads any input: no network, no other program, no dump, and no code from a
    /// provider that the machine's OpenSSL configuration might name.
    package static func enter() throws {
        try Sandbox.enterOffline()
        guard coldpair_openssl_start_without_config() == 1 else { throw Failure.openSSL("start") }
        guard sodium_init() >= 0 else { throw Failure.system("start libsodium") }
    }
}
