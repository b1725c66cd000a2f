import CCrypto
import CSodium
import Ethereum
import Failures
import Platform

package enum Offline {
    /// The signer calls this before it reads any input. It gives up the network, other programs, core dumps, and any
    /// provider that the machine's OpenSSL configuration might name.
    package static func enter() throws {
        try Sandbox.enterOffline()
        guard coldpair_openssl_start_without_config() == 1 else { throw Failure.openSSL("start") }
        guard sodium_init() >= 0 else { throw Failure.system("start libsodium") }
    }
}
