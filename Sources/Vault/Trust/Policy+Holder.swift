import Codecs
import Ethereum
import Failures

extension Policy {
    /// An account is a wallet or a Safe with rules of its own. It is fixed when the policy is set, so that the rules
    /// and what was spent outlast a new name.
    package enum Account: Hashable {
        /// The address is the wallet's first.
        case wallet(Address)
        case safe(Address, ChainID)

        package var address: Address {
            switch self {
            case .wallet(let address), .safe(let address, _): address
            }
        }

        var chainID: ChainID? { if case .safe(_, let chainID) = self { chainID } else { nil } }
    }

    package struct Holder: Equatable {
        package internal(set) var name: String
        package let account: Account
    }
}

extension Policy.Account: JSONConvertible, JSONReadable {
    package var json: JSON { (["address": address, "chainId": chainID] as JSON).omittingNulls }

    package init(json: JSON) throws {
        let address: Address = try json.required("address")
        self = try json.optional("chainId", ChainID.init(json:)).map { .safe(address, $0) } ?? .wallet(address)
    }
}

extension Policy.Holder {
    init(named name: String, wallets: [Wallet], safes: [TrustedSafe]) throws {
        let all: [Self] =
            wallets.map { Self(name: $0.name, account: .wallet($0.address)) }
            + safes.map { Self(name: $0.name, account: $0.account) }
        let matches: [Self] = all.filter { $0.name.lowercased() == name.lowercased() }
        guard let holder = matches.first else {
            throw Failure(
                .notFound, "there is no wallet or Safe of that name",
                next: "See \(signer: "wallet list") and \(signer: "safe list")")
        }
        guard matches.count == 1 else {
            throw Failure(.ambiguous, "a wallet and a Safe both have that name", next: "Rename the wallet")
        }
        self = holder
    }
}
