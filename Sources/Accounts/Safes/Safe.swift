import Codecs
import Ethereum

/// A Safe that is watched on one chain. On another chain the same address may be empty, or someone else's.
package struct Safe: Sendable {
    /// The name of the wallet that holds its address.
    package let name: String
    package let chainID: ChainID
    package let address: Address
    package var creation: SafeCreation?
    /// The state as it was last read. It is nil until the Safe has been seen on the chain.
    package var state: SafeState?
    /// The latest block when the Safe was last read.
    package var block: UInt64
}

/// Who can spend from a Safe, and what can stop them.
package struct SafeState: Equatable, Sendable {
    /// The contract whose code the Safe runs.
    package let singleton: Address
    /// The owners are in the Safe's own order, which a removal must name.
    package let owners: [Address]
    package let threshold: UInt64
    package let nonce: UInt64
    /// A module can spend with no signature and no nonce.
    package let modules: [Address]
    /// A guard can refuse any transaction.
    package let transactionGuard: Address?
    package let moduleGuard: Address?
    package let fallbackHandler: Address?

    package init(
        singleton: Address, owners: [Address], threshold: UInt64, nonce: UInt64, modules: [Address] = [],
        transactionGuard: Address? = nil, moduleGuard: Address? = nil, fallbackHandler: Address? = nil
    ) {
        self.singleton = singleton
        self.owners = owners
        self.threshold = threshold
        self.nonce = nonce
        self.modules = modules
        self.transactionGuard = transactionGuard
        self.moduleGuard = moduleGuard
        self.fallbackHandler = fallbackHandler
    }

    /// The version is nil if the singleton is not one of Safe's own.
    package var version: SafeContract.Version? {
        SafeContract(at: singleton).flatMap { $0.isSingleton ? $0.version : nil }
    }
}

extension SafeState: JSONConvertible, JSONReadable {
    package var json: JSON {
        [
            "owners": owners, "threshold": threshold, "nonce": nonce, "modules": modules, "guard": transactionGuard,
            "moduleGuard": moduleGuard, "fallbackHandler": fallbackHandler, "singleton": singleton,
        ]
    }

    package init(json: JSON) throws {
        self.init(
            singleton: try json.required("singleton"), owners: try json.required("owners"),
            threshold: try json.required("threshold"), nonce: try json.required("nonce"),
            modules: try json.required("modules"), transactionGuard: try json.optional("guard"),
            moduleGuard: try json.optional("moduleGuard"), fallbackHandler: try json.optional("fallbackHandler"))
    }
}
