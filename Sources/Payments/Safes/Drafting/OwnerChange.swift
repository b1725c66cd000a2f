import Accounts
import Codecs
import Ethereum
import Failures

/// A change of a Safe's owners or threshold.
package struct OwnerChange {
    private static let add = ABIFunction(constant: "addOwnerWithThreshold(address owner, uint256 threshold)")
    private static let remove = ABIFunction(constant: "removeOwner(address previous, address owner, uint256 threshold)")
    private static let swap = ABIFunction(constant: "swapOwner(address previous, address old, address new)")
    private static let changeThreshold = ABIFunction(constant: "changeThreshold(uint256 threshold)")

    package let added: [Address]
    package let removed: [Address]
    /// Without one, the threshold stays as it is.
    package let threshold: UInt64?

    package init(adding added: [Address], removing removed: [Address], threshold: UInt64?) {
        self.added = added
        self.removed = removed
        self.threshold = threshold
    }

    /// The calls by which the Safe changes itself. A removal names the owner before it, in the list as it is by then.
    package func calls(to safe: Address, in state: SafeState) throws -> [Call] {
        try check(against: state, of: safe)
        let target = UInt256(threshold ?? state.threshold)
        var owners: [Address] = state.owners
        func previous(_ owner: Address) -> ABIValue {
            .address(owners.prefix { $0 != owner }.last ?? SafeStorage.sentinel)
        }

        var calls: [Bytes] = []
        for (old, new) in zip(removed, added) {
            calls.append(Self.swap.calldata([previous(old), .address(old), .address(new)]))
            owners = owners.map { $0 == old ? new : $0 }
        }
        for new in added.dropFirst(removed.count) {
            owners.insert(new, at: 0)
            calls.append(Self.add.calldata([.address(new), .uint(min(target, UInt256(UInt64(owners.count))))]))
        }
        for old in removed.dropFirst(added.count) {
            calls.append(Self.remove.calldata([previous(old), .address(old), .uint(target)]))
            owners.removeAll { $0 == old }
        }
        if added.count == removed.count, target != UInt256(state.threshold) {
            calls.append(Self.changeThreshold.calldata([.uint(target)]))
        }
        guard !calls.isEmpty else {
            throw Failure(
                .usage, "this would change nothing",
                next: "Give \(option: "add-owner"), \(option: "remove-owner") or another \(option: "threshold")")
        }
        return calls.map { Call(to: safe, data: $0) }
    }

    private func check(against state: SafeState, of safe: Address) throws {
        if let stranger = removed.first(where: { !state.owners.contains($0) }) {
            throw Failure(.notFound, "\(stranger) is not an owner of this Safe", next: "See \(watcher: "safe show")")
        }
        if let owner = added.first(where: state.owners.contains) {
            throw Failure(.exists, "\(owner) is an owner already", next: "See \(watcher: "safe show")")
        }
        guard removed.distinct == removed, !added.contains(safe) else {
            throw Failure(.usage, "an owner is removed twice, or the Safe would own itself", next: "Check the owners")
        }
        try Self.check(
            owners: state.owners.filter { !removed.contains($0) } + added, threshold: threshold ?? state.threshold)
    }

    /// Refuses owners and a threshold that no Safe can have.
    static func check(owners: [Address], threshold: UInt64) throws {
        if let impossible = owners.first(where: { $0 == .zero || $0 == SafeStorage.sentinel }) {
            throw Failure(.badAddress, "\(impossible) cannot own a Safe", next: "Give an address that has a key")
        }
        if let twice = owners.first(where: { owner in owners.count { $0 == owner } > 1 }) {
            throw Failure(.usage, "\(twice) is given as an owner twice", next: "Give each owner once")
        }
        guard threshold > 0, threshold <= owners.count else {
            throw Failure(
                .usage, "a Safe with \(pluralized(owners.count, "owner")) cannot have a threshold of \(threshold)",
                next: "Give a \(option: "threshold") from 1 to the number of owners")
        }
    }
}
