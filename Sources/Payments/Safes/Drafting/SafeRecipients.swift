import Accounts
import Codecs
import Ethereum
import Node

/// Checks payments to our own Safes. A key's address is ours on every chain, but a Safe's is not.
struct SafeRecipients: SessionClient {
    let session: ChainSession

    init(_ session: ChainSession) { self.session = session }

    func check(_ orders: [Order]) throws {
        let safes: [Safe] = try SafeTable(store).all()
        for address in safes.map(\.address).distinct {
            if orders.contains(where: { $0.pays(address) }) {
                try checkPayee(address)
            } else if orders.contains(where: { $0.call.data.contains(address.word) }),
                !safes.contains(where: { $0.address == address && $0.chainID == network.chainID })
            {
                // A bridge rightly names an address of another chain.
                observer.warn(
                    "This call names \(address), which is our Safe on another network, but not on \(network.name).")
            }
        }
    }

    private func checkPayee(_ address: Address) throws {
        guard let safe = try SafeTable(store).safe(at: address, on: network), safe.state == nil,
            try node.ask(.code(of: address)).isEmpty
        else { return }
        observer.warn(
            "The Safe \(safe.name.quoted) is not on the chain yet. It can spend only once its creation is mined.")
    }
}

extension Order {
    fileprivate func pays(_ address: Address) -> Bool {
        let nftRecipients: [Address?] = [ERC721.safeTransferFrom, ERC1155.safeTransferFrom].map {
            $0.decode(calldata: call.data)?.values[1].address
        }
        return call.to == address || transfer?.recipient == address || nftRecipients.contains(address)
    }
}
