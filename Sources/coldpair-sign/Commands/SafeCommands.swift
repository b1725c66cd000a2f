import Codecs
import Envelope
import Ethereum
import Failures
import Review
import Terminal
import Transport
import Vault

extension Command {
    static let safeAdd = Command(
        "safe add", ["NAME", "[INPUT...]"], summary: "Check a Safe's card, and trust it under a name",
        options: Inbox.options + [.vouch, .force], example: "treasury card.json"
    ) { invocation in
        let envelopes: [Envelope] = try Inbox.read(.safeCard, invocation, inputs: Array(invocation.arguments[1...]))
        let cards: [SafeCard] = envelopes.flatMap(\.safeCards).distinct
        guard let card = cards.first, cards.count == 1 else {
            throw Failure(.ambiguous, "the input holds \(cards.count) cards", next: "Give one at a time")
        }
        let new = TrustedSafe(name: invocation.arguments[0], card: card, isVouchedFor: invocation.has(.vouch))
        let manifest: Manifest = try invocation.changeTrust(given: {
            try $0.adding(new, replacing: invocation.has(.force))
        })
        let stored: TrustedSafe = manifest.trust.safes.first { $0.card == card } ?? new
        try invocation.reportChange(stored.report(in: manifest.knowledge()))
    }

    static let safeList = Command("safe list", summary: "List the Safes, and what is proven of each") { invocation in
        let manifest: Manifest? = try invocation.snapshotToShow()?.manifest
        let safes: [TrustedSafe] = manifest?.trust.safes ?? []
        let knowledge: ReviewContext = try manifest?.knowledge() ?? ReviewContext()
        try invocation.console.result(
            ["safes": safes.map { $0.report(in: knowledge) }],
            safes.isEmpty ? ["There are no Safes."] : safes.lines(in: invocation.console.layout, knowing: knowledge))
    }

    static let safeRemove = Command(
        "safe remove", ["NAME"], summary: "Stop trusting a Safe", example: "treasury"
    ) { invocation in
        let manifest: Manifest = try invocation.changeTrust { try $0.removingSafe(named: invocation.arguments[0]) }
        let knowledge: ReviewContext = try manifest.knowledge()
        try invocation.reportChange(["safes": manifest.trust.safes.map { $0.report(in: knowledge) }])
    }
}

extension Option {
    fileprivate static let vouch = Option(
        "--vouch", help: "Trust the Safe as a recipient, whatever is proven: you have checked its address")
}

extension TrustedSafe {
    fileprivate func report(in knowledge: ReviewContext) -> JSON {
        [
            "name": name, "address": card.address, "chainId": card.chainID, "owners": card.owners,
            "threshold": card.threshold, "proven": card.isProven, "standing": standing(in: knowledge).rawValue,
        ]
    }
}

extension [TrustedSafe] {
    func lines(in layout: Layout, knowing knowledge: ReviewContext) -> [Line] {
        let directory = ReviewIndex(knowledge)
        return flatMap { safe in
            layout.paragraph(safe.summary, style: .strong)
                + safe.details(directory, safe.standing(in: knowledge)).flatMap { layout.paragraph($0, indent: 2) }
        }
    }
}
