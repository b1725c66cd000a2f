import Accounts
import Codecs
import Ethereum
import Failures
import Node

/// Tells the owners that are contracts, such as another Safe. No key signs for one.
package struct SafeOwnerCheck: SessionClient {
    package let session: ChainSession

    package init(_ session: ChainSession) { self.session = session }

    package func contracts(among owners: [Address]) throws -> [Address] {
        try zip(owners, node.ask(.all(owners.map { .code(of: $0) }))).filter { owner, code in
            try AccountCode(code).isContract || SafeTable(store).isSafeAnywhere(owner)
        }.map(\.0)
    }

    package func requireKeys(_ owners: [Address]) throws {
        guard let contract = try contracts(among: owners.distinct).first else { return }
        throw Failure(
            .unsupported, "\(contract) is a contract, and coldpair cannot yet sign for an owner that is a contract",
            next: "Choose an owner with a key, or use Safe's own app for this")
    }
}
