import Codecs
import Ethereum

/// A descriptor says how to show a value, and not what it does. These are the roles that can be told from its formats
/// and labels.
struct DescribedRoles {
    /// The members with these names hold a token, or the target of an inner call, which is reviewed by itself.
    var settledNames: Set<String> = []
    /// The descriptor shows these addresses as accounts, even where they are packed into numbers or bytes.
    var accounts: [(name: String, address: Address)] = []
    /// The descriptor says that these addresses stand for the sender or the coin.
    var placeholders: Set<Address> = []
    var payments: [Exchange.Lot] = []
    var minimums: [Exchange.Lot] = []

    private static let payingWords: Set<String> = ["send", "swap", "sell", "pay", "spend", "supply", "deposit"]
    private static let receivingWords: Set<String> = ["receive", "buy", "purchasing"]

    mutating func note(_ lot: Exchange.Lot, labelled label: String) {
        let words = Set(label.lowercased().split { !$0.isLetter }.map(String.init))
        if !words.isDisjoint(with: ["min", "minimum"]) {
            minimums.append(lot)
        } else if !words.isDisjoint(with: Self.receivingWords) {
            // Such an amount need not be the return of a trade, so a token that is not named proves nothing.
            if case .fungible = lot.good { minimums.append(lot) }
        } else if !words.isDisjoint(with: Self.payingWords) {
            payments.append(lot)
        }
    }
}

// Where no row gives an address its role, a stranger there is taken to benefit.
extension Inspection {
    func judge(_ data: DecodedValue, by roles: DescribedRoles, at contract: Address?) {
        var strangers: [Address] = []
        for (name, address) in roles.accounts + Self.addresses(in: data, named: "", except: roles.settledNames) {
            let isPlaceholder: Bool = Token.isCoin(address, on: 0) || roles.placeholders.contains(address)
            let isToken: Bool = directory.denomination(of: asset(address)) != nil
            let isOwnName: Bool = address == contract && request.payload.transaction == nil
            guard isStranger(address), !isPlaceholder, !isToken, !isOwnName, !isVouchedFor(address) else { continue }
            if ["spender", "operator", "delegatee"].contains(name.lowercased().trimmingPrefix("_")) {
                check(spender: address, of: contract ?? .zero)
            } else {
                strangers.append(address)
            }
        }
        for stranger in strangers.distinct {
            raise(.strangerBenefits, "\(describe(stranger)) is not a contact or your own, and may get what you give.")
        }
        if roles.minimums.contains(where: isDust) { raiseNoMinimum() }
        // The coin is counted as the call's value.
        for lot in roles.payments {
            guard case .fungible(.token(let token)) = lot.good, let party = strangers.first ?? contract else {
                continue
            }
            count(Outflow(kind: .payment, asset: asset(token), amount: lot.amount, party: party))
        }
    }

    private static func addresses(in datum: DecodedValue, named name: String, except names: Set<String>) -> [(
        name: String, address: Address
    )] {
        if let address = datum.address { return names.contains(name) ? [] : [(name, address)] }
        return (datum.elements ?? []).flatMap { addresses(in: $0, named: name, except: names) }
            + datum.members.flatMap { addresses(in: $0.value, named: $0.name, except: names) }
    }
}
