import Accounts
import AddressBook
import Ethereum
import Failures
import Node
import Platform
import Terminal

/// The steps of `setup` that stand for `network add`, `network use` and `network check`.
struct NetworkSetup {
    private let dialogue: SetupDialogue
    private var invocation: Invocation { dialogue.invocation }

    init(_ dialogue: SetupDialogue) { self.dialogue = dialogue }

    func choose() throws {
        dialogue.say(
            "The watcher reads the chain through a node. Whoever runs that node learns your IP address, the addresses "
                + "that you watch and the payments that you draft, but never a key. Your own node is best. To go "
                + "through Tor, press Ctrl-C and see `coldpair-watch network add --help`.")
        var isChosen = false
        while !isChosen {
            let node = try dialogue.ask("Your node's URL, or `public`") { answer in
                answer.lowercased() == "public" ? nil : try reach(answer)
            }
            if let node { try add(node.url, of: node.chain) }
            isChosen = try node != nil || choosePublicNodes()
        }
    }

    func check(_ network: Network) throws {
        guard try dialogue.agrees("Ask what it serves? It is told no address of yours.", suggesting: "yes") else {
            return
        }
        do {
            try Command.networkCheck.run(invocation.with())
        } catch let failure as Failure {
            let replace: Remedy = "\(watcher: "network add \(network.name)", options: "rpc URL", "force")"
            throw Failure(
                failure.code, failure.cause,
                next: "Run \(watcher: "setup") again when it answers, or give another node with \(replace)")
        }
    }

    private func reach(_ answer: String) throws -> (url: ServerURL, chain: Chain) {
        let url = try ServerURL(Files.textOrFile(answer))
        let route = Route(proxy: nil, timeoutSeconds: try invocation.timeoutSeconds())
        return (url, Chain(id: try Node.chainID(at: url, by: route)))
    }

    private func add(_ url: ServerURL, of chain: Chain) throws {
        dialogue.say("It serves \(chain.label).")
        try dialogue.ask("A name for this network", suggesting: chain.isBuiltIn ? chain.name : "private") { name in
            try Command.networkAdd.run(invocation.with(name, options: [(.rpc, url.text)]))
        }
    }

    /// Returns false if the person thinks better of it. Nothing is dialled here.
    private func choosePublicNodes() throws -> Bool {
        let networks = try Network.builtIn().filter { !$0.looksDead }
        dialogue.say("Public nodes are built in for \(networks.map(\.name).joined(separator: ", ")).")
        let network = try dialogue.ask("Network", suggesting: "mainnet") { name in
            guard let network = networks.first(where: { NameRule.same($0.name, name) }) else {
                throw Failure(.notFound, "no public node of \(name.quoted) is built in", next: "Choose from the list")
            }
            return network
        }
        let nodes = network.urls.map(\.description).joined(separator: " and ")
        dialogue.say("Strangers run \(nodes). They can tie your addresses to each other and to your IP address.")
        guard try dialogue.agrees("Use them?") else { return false }
        try Command.networkUse.run(invocation.with(network.name))
        return true
    }
}
