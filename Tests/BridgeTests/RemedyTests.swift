import Failures
import Node
import Testing

@testable import Bridge

private let wordings: [(remedy: Remedy, text: String, namesOption: Bool)] = [
    ("Try again", "Try again", false),
    ("Nonce \(7) must be sent first", "Nonce 7 must be sent first", false),
    ("See \(watcher: "status")", "See `coldpair-watch status`", false),
    ("Run \(signer: "repair") or \(command: "restore")", "Run `coldpair-sign repair` or `restore`", false),
    ("Run \(command: "network add", options: "rpc URL", "force")", "Run `network add --rpc URL --force`", true),
    ("Lower \(option: "gas")", "Lower --gas", true),
    ("Add \(allow: .mayPayTwice)", "Add --allow may-pay-twice", true),
    ("Add \(allow: ["high-fee", "lookalike"])", "Add --allow high-fee --allow lookalike", true),
    ("The coin is \("A --B")", "The coin is A --B", false),
]

@Test(arguments: wordings)
func remedyIsWorded(remedy: Remedy, text: String, namesOption: Bool) {
    #expect(remedy.text == text)
    #expect(remedy.namesOption == namesOption)
}

@Test func joinedRemediesKeepTheirValues() {
    let remedies: [Remedy] = ["Wait", "Add \(option: "force")"]
    #expect(remedies.asSentences.parts == [.advice("Wait. Add "), .option("force")])
    #expect(remedies[0] + " a while" == "Wait a while")
}

@Test func labelledFailureKeepsItsReasonApart() {
    let failure = Failure(labelled: .mayPayTwice, "it was sent", next: "Wait")
    #expect(failure.reason == "it was sent")
    #expect(failure.message == "may-pay-twice: it was sent. Wait.")
}

@Test func dappHearsNoAdviceAboutOptions() {
    #expect(RPCError(Failure(.usage, "too much", next: "Lower \(option: "gas")")).message == "too much")
    #expect(RPCError(Failure(.usage, "too much", next: "Send less")).message == "too much. Send less.")
    let noNetwork = Failure(.noNetwork, "no node", next: "Add \(option: "rpc URL")")
    #expect(RPCError(noNetwork).message == "no node. Add --rpc URL.")
}
