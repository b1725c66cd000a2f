import CSodium
import Codecs
import Ethereum
import Failures

extension Keystore {
    /// An account is a derivation path, and the address that the file says is there.
    package struct Account: Equatable, Sendable {
        /// These are the coin types of Ethereum, Classic, POA, Callisto and GoChain.
        package static let ethereumCoinTypes: [UInt32] = [60, 61, 178, 820, 6060]
        /// Each listed account costs a derivation to check. Trust Wallet knows under 200 coins.
        private static let maxAccounts: Int = 1000

        package let path: DerivationPath
        package let address: Address?

        package init(path: DerivationPath, address: Address?) {
            self.path = path
            self.address = address
        }

        /// Other coins have addresses of 20 bytes too, which they make from the key in other ways.
        var isEthereumForCertain: Bool { path.coinType.map(Self.ethereumCoinTypes.contains) ?? false }

        static func all(in file: JSON) throws -> [Account] {
            let listed: [Account?] = try file.optional("activeAccounts") { try $0.elements(read) } ?? []
            guard listed.count <= maxAccounts else { throw Failure.malformed("the file lists over 1,000 accounts") }
            let accounts: [Account] = (listed + [file["address"] == nil ? nil : try read(file)]).compactMap(\.self)
            return accounts.filter { $0.path.coinType == 60 } + accounts.filter { $0.path.coinType != 60 }
        }

        /// Returns nil for an account of another kind of coin. The top level of a file describes an account in the same
        /// way.
        private static func read(_ json: JSON) throws -> Account? {
            let coinType: UInt32 = try json.optional("coin") ?? 60
            let firstPath: DerivationPath = PathScheme(layout: .bip44, coinType: coinType, account: 0).path(at: 0)
            let path: DerivationPath = try json.optional("derivationPath", path(from:)) ?? firstPath
            let text: String = try json.optional("address") ?? ""
            let hexBytes: Bytes? = Hex.decode(prefixedOrNot: text)
            if let hexBytes, hexBytes.count == 20 { return Account(path: path, address: try Address(bytes: hexBytes)) }
            guard Account(path: path, address: nil).isEthereumForCertain else { return nil }
            guard text.isEmpty || !ethereumCoinTypes.contains(coinType) else {
                throw Failure.malformed("the address is not 40 hex digits")
            }
            return Account(path: path, address: try json.optional("addressData", address(fromBase64:)))
        }

        /// A path is text, or in Trust Wallet's older files an object that lists the steps.
        private static func path(from json: JSON) throws -> DerivationPath {
            guard json["indices"] != nil else { return try DerivationPath(json: json) }
            let steps: [UInt32] = try json.required("indices") { indices in
                try indices.elements {
                    try $0.required("value") | ($0.required("hardened") ? DerivationPath.hardened : 0)
                }
            }
            return try DerivationPath(checking: steps)
        }

        private static func address(fromBase64 json: JSON) throws -> Address {
            let text = try String(json: json)
            var bytes = Bytes(repeating: 0, count: 20)
            var count: Int = 0
            let variant: Int32 = sodium_base64_VARIANT_ORIGINAL
            guard sodium_base642bin(&bytes, 20, text, text.utf8.count, nil, &count, nil, variant) == 0, count == 20
            else {
                throw Failure.malformed("20 bytes in base64 were expected")
            }
            return try Address(bytes: bytes)
        }
    }
}

extension Keystore.Account: JSONConvertible {
    package var json: JSON {
        (["address": address, "coin": path.coinType, "derivationPath": path] as JSON).omittingNulls
    }
}
