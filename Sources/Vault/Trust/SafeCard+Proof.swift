import Envelope
import Ethereum
import Failures
import Review

// A Safe's address is a hash of its creation, which names its first owners. That can be checked with no node.
extension SafeCard {
    /// Whether the address was derived here from a creation that gives the Safe to the card's owners alone.
    package var isProven: Bool { gapInProof == nil }

    /// Says why the card is not proven, or is nil if it is.
    var gapInProof: String? {
        guard let creation else { return "The card does not hold the Safe's creation." }
        guard creation.address(on: chainID) == address else {
            return "The Safe was not made by a factory and a singleton that are known here."
        }
        if let doubt = creation.doubts.first { return doubt.message }
        guard let setup = creation.setup, setup.isPossible else { return "No Safe can have that set-up." }
        guard Set(setup.owners) == Set(owners), setup.threshold == UInt256(threshold) else {
            let first: String = setup.owners.map(\.description).joined(separator: ", ")
            return "The Safe was created for \(setup.threshold) of \(first). "
                + "Either its owners have changed that since, or the card lies."
        }
        return nil
    }

    /// Refuses a card that contradicts itself, since no honest watcher writes one.
    func checkNotForged() throws {
        guard let creation, let derived = creation.address(on: chainID) else { return }
        let next: Remedy = "Send nothing to that address, and do not trust the machine that wrote the card"
        guard derived == address else {
            throw Failure(
                .mismatch, "the card is forged or damaged: it names \(address), but its creation gives \(derived)",
                next: next)
        }
        guard creation.setup?.isPossible != false else {
            throw Failure(
                .mismatch, "the card is forged or damaged: no Safe can have its creation's owners and threshold",
                next: next)
        }
    }
}
