import Accounts
import Codecs
import Envelope
import Ethereum
import Failures
import Node

/// Makes the card that tells a signer of a Safe.
package struct SafeCards: SessionClient {
    private static let setupEvent = ABIFunction(
        constant:
            "SafeSetup(address initiator, address[] owners, uint256 threshold, address initializer, address handler)")

    package let session: ChainSession

    package init(_ session: ChainSession) { self.session = session }

    /// The card holds the Safe's creation where that is known or can be found. `createdBy` names its transaction.
    package func card(of stored: Safe, createdBy: Hash?) throws -> SafeCard {
        let safe: Safe = try SafeReader(session).refresh(stored)
        let creation: SafeCreation? = try safe.creation ?? findCreation(of: safe, in: createdBy)
        let first: SafeCreation.Setup? = creation?.setup
        return SafeCard(
            chainID: safe.chainID, address: safe.address, owners: safe.state?.owners ?? first?.owners ?? [],
            threshold: safe.state?.threshold ?? first?.threshold.asSafeCount ?? 0, creation: creation)
    }

    private func findCreation(of safe: Safe, in named: Hash?) throws -> SafeCreation? {
        for hash in try named.map({ [$0] }) ?? setupTransactions(of: safe) {
            guard let calldata = try node.ask(.blockTransaction(hash))?.call.data,
                let creation = Self.creation(of: safe, in: calldata)
            else { continue }
            try SafeTable(store).save(creation, of: safe)
            return creation
        }
        guard let named else { return nil }
        throw Failure(
            .notFound, "the node shows no creation of \(safe.address) by one of Safe's factories in \(named)",
            next: "Check the hash, or leave \(option: "created-by") out for a card that proves nothing")
    }

    /// Many nodes refuse to search the whole chain, and the card then goes without.
    private func setupTransactions(of safe: Safe) throws -> [Hash] {
        let filter: LogFilter = .all([Self.setupEvent], of: safe.address)
        guard case .success(let logs) = try node.ask(.logs(filter, in: 0...safe.block)) else { return [] }
        return logs.map(\.transaction)
    }

    /// The address that results shows which factory was called, also where a relayer made the call.
    private static func creation(of safe: Safe, in calldata: Bytes) -> SafeCreation? {
        let factories: [Address] = SafeContract.all.filter { $0.role == .proxyFactory }.map(\.address)
        return calldata.calls(of: SafeCreation.functions)
            .flatMap { data in factories.compactMap { SafeCreation(Call(to: $0, data: data)) } }
            .first { $0.address(on: safe.chainID) == safe.address }
    }
}
