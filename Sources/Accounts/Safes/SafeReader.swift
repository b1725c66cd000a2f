import Codecs
import Ethereum
import Failures
import Node

/// Reads Safes and their helper contracts from the chain, and trusts each only by the hash of its code.
package struct SafeReader: SessionClient {
    package let session: ChainSession

    package init(_ session: ChainSession) { self.session = session }

    /// Reads the Safe afresh, and stores what it finds. One whose creation is not mined yet has no state.
    package func refresh(_ safe: Safe) throws -> Safe {
        var fresh: Safe = safe
        (fresh.state, fresh.block) = try read(safe.address)
        guard fresh.state != nil || safe.creation != nil else { throw noContract(at: safe.address) }
        try SafeTable(store).saveState(of: fresh)
        return fresh
    }

    /// The chain's Safes, read afresh. One that is no longer a Safe that we know is named, and shown as last read.
    package func refreshAll() throws -> [Safe] {
        try SafeTable(store).safes(on: network.chainID).map { safe in
            do {
                return try refresh(safe)
            } catch let failure as Failure where failure.code == .unsupported || failure.code == .notFound {
                observer.warn("\(safe.name) is shown as it was last read: \(failure.cause).")
                return safe
            }
        }
    }

    /// The fresh state of a Safe that has to be on the chain already.
    package func state(of safe: Safe) throws -> SafeState {
        guard let state = try refresh(safe).state else {
            throw Failure(
                .notFound, "the Safe \(safe.name.quoted) is not on \(network.name) yet",
                next: "Sign and broadcast its creation, and see \(watcher: "status")")
        }
        return state
    }

    /// Watches the Safe at `address` under a name.
    package func add(_ address: Address, named name: String) throws -> Safe {
        let (state, block) = try read(address)
        guard state != nil else { throw noContract(at: address) }
        return try SafeTable(store).add(
            Safe(name: name, chainID: network.chainID, address: address, state: state, block: block))
    }

    /// Watches a Safe whose past the alarm is to judge too, so today's state does not become its baseline.
    package func addWithItsPast(_ address: Address, creation: SafeCreation?, named name: () throws -> String) throws
        -> Safe
    {
        let (state, block) = try read(address)
        guard state != nil || creation != nil else { throw noContract(at: address) }
        return try store.database.transaction {
            var safe = try SafeTable(store).add(
                Safe(name: name(), chainID: network.chainID, address: address, block: block))
            (safe.state, safe.creation) = (state, creation)
            try SafeTable(store).saveState(of: safe)
            if let creation { try SafeTable(store).save(creation, of: safe) }
            return safe
        }
    }

    /// Those of the contracts whose very code is on this chain. A delegatecall to an empty address succeeds and does
    /// nothing, and one to other code hands it the Safe.
    package func deployed(among contracts: [SafeContract]) throws -> [SafeContract] {
        let codes: [Bytes] = try node.ask(.all(contracts.map { .code(of: $0.address) }))
        return zip(contracts, codes).filter { Hash(keccak: $1) == $0.codeHash }.map(\.0)
    }

    /// A helper that this chain has, if possible of the Safe's own version. Every version's works with every Safe.
    package func helper(_ role: SafeContract.Role, for state: SafeState) throws -> SafeContract? {
        let found: [SafeContract] = try deployed(among: SafeContract.all.filter { $0.role == role })
        return found.first { $0.version == state.version } ?? found.first
    }

    /// The state at a past block, which is not stored. It is nil where the address had no code.
    package static func state(of address: Address, at block: UInt64, from node: Node) throws -> SafeState? {
        let (code, state) = try node.ask(
            together: .code(of: address, at: .number(block)), .safeState(of: address, at: .number(block)))
        guard !code.isEmpty else { return nil }
        try requireSafe(at: address, code: code, state: state, asking: node)
        return state
    }

    /// The state is nil where the address has no code.
    private func read(_ address: Address) throws -> (state: SafeState?, block: UInt64) {
        let (head, code, state) = try node.ask(
            together: .head, .code(of: address), .safeState(of: address, at: .latest))
        guard !code.isEmpty else { return (nil, head.number) }
        try Self.requireSafe(at: address, code: code, state: state, asking: node)
        return (state, head.number)
    }

    private static func requireSafe(at address: Address, code: Bytes, state: SafeState, asking node: Node) throws {
        guard SafeContract.proxyCodeHashes.contains(Hash(keccak: code)) else {
            throw notASafe(address, because: "its code is not that of Safe's proxy")
        }
        guard let singleton = SafeContract(at: state.singleton), singleton.isSingleton,
            try Hash(keccak: node.ask(.code(of: singleton.address))) == singleton.codeHash
        else { throw notASafe(address, because: "it runs the code at \(state.singleton), which is not Safe's") }
        guard state.threshold > 0, state.threshold <= state.owners.count else {
            throw notASafe(address, because: "it is not set up with owners and a threshold")
        }
    }

    private func noContract(at address: Address) -> Failure {
        Failure(
            .notFound, "there is no contract at \(address) on \(network.name)",
            next: "Check the address, and name the Safe's network with \(option: "network")")
    }

    private static func notASafe(_ address: Address, because reason: String) -> Failure {
        Failure(
            .unsupported, "\(address) is not a Safe of version 1.3.0, 1.4.1 or 1.5.0: \(reason)",
            next: "Check the address. To watch it as a plain address, use \(watcher: "wallet add")")
    }
}
