import Ethereum
import Failures
import Terminal

extension Option {
    package static let contactChain = Option(
        "--chain-id", "N", repeats: true, help: "The address is theirs on this chain only, as a Safe's may be")
    package static let replaceContacts = Option("--replace", help: "Also remove the contacts that the file lacks")
}

extension Invocation {
    package func contactChains() throws -> [ChainID] {
        try withContext(Option.contactChain.name) { try values(.contactChain).map(ChainID.init(parsing:)) }
    }
}
