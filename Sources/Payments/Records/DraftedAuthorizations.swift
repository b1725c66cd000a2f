import Codecs
import Database
import Envelope
import Ethereum

/// Finds the EIP-7702 authorizations that are ours.
package struct DraftedAuthorizations: StoreClient {
    package let store: Store

    package init(_ store: Store) { self.store = store }

    /// The authorizations that we drafted for the address, and those that a transaction of ours carries.
    package func authorizations(of address: Address, on chainID: ChainID) throws -> [Authorization] {
        let drafted: [Authorization] = try MessageTable(store).allMessages().filter { $0.request.from == address }
            .compactMap {
                if case .authorization(let authorization) = $0.request.payload { authorization } else { nil }
            }
        let carried: [Authorization] = try PaymentTable(store).delegatingPayments(on: chainID).flatMap(
            \.transaction.authorizations
        )
        .filter { $0.authority == address }.map(\.authorization)
        return (drafted + carried).filter { $0.chainID == 0 || $0.chainID.asChainID == chainID }
    }
}
