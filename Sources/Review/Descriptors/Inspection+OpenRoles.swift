import Codecs
import Ethereum
import Failures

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
