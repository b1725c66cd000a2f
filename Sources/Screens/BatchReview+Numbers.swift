import Envelope
import Review

// A screen numbers the requests of a batch by their nonce, and the calls of a Safe transaction within it.
extension BatchReview {
    /// `rank` counts the groups before this one that share its nonce.
    func number(of group: FeeBumpGroup, at place: Int, rank: Int) -> String {
        // Several owners may sign one Safe transaction.
        let isSame: Bool = group.first.request.signingHash == reviews[nonceGroups[place][0]].request.signingHash
        return "#\(place + 1)" + (rank == 0 ? "" : isSame ? ", again:" : ", or else:")
    }

    /// Returns `#3`, or `#2.3` for a call of one Safe transaction among several requests.
    func number(of place: PayrollRow.Place) -> String {
        guard let call = place.call else { return "#\(place.group + 1)" }
        return nonceGroups.count == 1 ? "#\(call + 1)" : "#\(place.group + 1).\(call + 1)"
    }

    /// Names every one of the places, as in `#1, #4 to #9`.
    func numbers(of places: [PayrollRow.Place]) -> String {
        places.spans(naming: number) { last, next in
            next
                == PayrollRow.Place(
                    group: last.call == nil ? last.group + 1 : last.group, call: last.call.map { $0 + 1 })
        }
    }
}

extension Array {
    /// Lists the elements, with three or more in a row as `first to last`.
    func spans(naming name: (Element) -> String, where follows: (Element, Element) -> Bool) -> String {
        var spans: [[Element]] = []
        for element in self {
            if let last = spans.last?.last, follows(last, element) {
                spans[spans.count - 1].append(element)
            } else {
                spans.append([element])
            }
        }
        return spans.flatMap { $0.count > 2 ? ["\(name($0[0])) to \(name($0[$0.count - 1]))"] : $0.map(name) }
            .joined(separator: ", ")
    }
}
