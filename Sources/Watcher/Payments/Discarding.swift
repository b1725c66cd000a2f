import Failures

extension Store {
    /// Gives up what has not gone to a node, and hides what has finally come to nothing. Returns what was discarded.
    ///
    /// `refresh` is asked about payments that were sent, since a node may have taken or dropped them meanwhile.
    package func discard(_ reference: String, refresh: ([Payment]) throws -> Void) throws -> Selection {
        try exclusively {
            let sent: [Payment] = try select(reference).payments.filter {
                $0.current != nil && $0.isOpen && !$0.isDiscarded
            }
            if !sent.isEmpty { try refresh(sent) }
            var selection: Selection = try select(reference)
            let standing: [Payment] = selection.payments.filter { $0.fate == .pending || $0.fate == .confirmed }
            if let first = standing.first, selection.batch == nil {
                throw Failure(
                    .alreadySent, "this payment is \(first.state.rawValue), so discarding would not stop it",
                    next: first.isOpen ? "Use `coldpair-watch cancel \(first.id)`" : "Nothing was changed")
            }
            if selection.batch != nil { selection.payments.removeAll { !$0.isUnsent && !$0.hasFallenThrough } }
            return try markDiscarded(selection)
        }
    }

    @discardableResult
    func markDiscarded(_ selection: Selection) throws -> Selection {
        var discarded: Selection = selection
        for index in discarded.payments.indices { discarded.payments[index].isDiscarded = true }
        for index in discarded.messages.indices { discarded.messages[index].isDiscarded = true }
        try database.transaction {
            try save(discarded.payments)
            for message in discarded.messages { try save(message) }
        }
        return discarded
    }
}
