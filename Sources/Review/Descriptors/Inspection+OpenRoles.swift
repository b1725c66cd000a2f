import Codecs
import Ethereum
import Failures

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

    static func isMinimum(_ label: String) -> Bool { !words(of: label).isDisjoint(with: ["min", "minimum"]) }

    private static func words(of label: String) -> Set<String> {
        Set(label.lowercased().split { !$0.isLetter }.map(String.init))
    }

    mutating func note(_ lot: Exchange.Lot, labelled label: String) {
        let words: Set<String> = Self.words(of: label)
        if Self.isMinimum(label) {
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
    func judge(_ data: DecodedValue, by roles: DescribedRoles, at contract: Address?, unresolved code: Finding.Code) {
        let open = OpenAddresses(in: data, except: roles.settledNames)
        for name in open.unresolvedNames.distinct {
            raise(
                code, "The value \(name.quoted) may say who gets the funds, and is no address that can be judged here.")
        }
        var strangers: [Address] = []
        for (name, address) in roles.accounts + open.found {
            let isPlaceholder: Bool = Token.isCoin(address, on: 0) || roles.placeholders.contains(address)
            let isToken: Bool = directory.denomination(of: asset(address)) != nil
            let isOwnName: Bool = address == contract && request.payload.transaction == nil
            guard isOutsider(address), !isPlaceholder, !isToken, !isOwnName, !isVouchedFor(address) else { continue }
            if ["spender", "operator", "delegatee"].contains(name.lowercased().trimmingPrefix("_")) {
                check(spender: address, of: contract ?? .zero)
            } else {
                strangers.append(address)
            }
        }
        for stranger in strangers.distinct { raiseBenefit(of: stranger) }
        if roles.minimums.contains(where: isDust) { raiseNoMinimum() }
        // The coin is counted as the call's value.
        for lot in roles.payments {
            guard case .fungible(.token(let token)) = lot.good, let party = strangers.first ?? contract else {
                continue
            }
            count(Outflow(kind: .payment, asset: asset(token), amount: lot.amount, party: party))
        }
    }

    /// A descriptor's sentence comes first, and need not mention what an inner call pays. Known contracts have checks
    /// of their own.
    func judge(_ outflows: ArraySlice<Outflow>, of call: Call) {
        for party in outflows.filter({ $0.kind != .allowance && $0.amount > 0 }).compactMap(\.party).distinct {
            let isDescribed: Bool =
                party == call.to && !call.data.isEmpty && !directory.descriptors(at: asset(party)).isEmpty
            let isKnown: Bool = directory.contractName(of: party, on: chainID) != nil || isWrappedCoin(party)
            if isStranger(party), !isDescribed, !isKnown { raiseBenefit(of: party) }
        }
    }

    private func raiseBenefit(of stranger: Address) {
        raise(.strangerBenefits, "\(describe(stranger)) is not a contact or your own, and may get what you give.")
    }
}
