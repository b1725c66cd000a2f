import Codecs
import Ethereum
import Failures
import Terminal
import Vault

extension Command {
    static let contractAdd = Command(
        "contract add", ["NAME", "ADDRESS"], summary: "Vouch for a contract, and for some of its functions",
        options: [.chainID, .function, .force],
        example: "vault 0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAed --chain-id 1 --function 'claim(uint256 epoch)'"
    ) { invocation in
        let address = try Address(parsing: invocation.arguments[1])
        guard let chainID = try invocation.chainID() else {
            throw Failure(
                .usage, "the same address may hold other code on another network", next: "Give \(option: "chain-id")")
        }
        let functions: [TrustedContract.Function] = try invocation.values(.function).map { declaration in
            try withContext(Option.function.name) { try TrustedContract.Function(parsing: declaration) }
        }
        let new = TrustedContract(
            name: invocation.arguments[0], chainID: chainID, address: address, functions: functions)
        let manifest: Manifest = try invocation.changeTrust(given: {
            try $0.adding(new, replacing: invocation.has(.force))
        })
        try invocation.reportChange(["contracts": manifest.trust.contracts])
    }

    static let contractList = Command("contract list", summary: "List the contracts that you vouched for") {
        invocation in
        let contracts: [TrustedContract] = try invocation.snapshotToShow()?.manifest.trust.contracts ?? []
        try invocation.console.result(
            ["contracts": contracts],
            contracts.isEmpty ? ["No contracts were added."] : contracts.lines(in: invocation.console.layout))
    }

    static let contractRemove = Command(
        "contract remove", ["NAME"], summary: "Stop vouching for a contract", options: [.chainID], example: "vault"
    ) { invocation in
        let manifest: Manifest = try invocation.changeTrust {
            try $0.removingContract(named: invocation.arguments[0], chainID: invocation.chainID())
        }
        try invocation.reportChange(["contracts": manifest.trust.contracts])
    }
}

extension Option {
    fileprivate static let function = Option(
        "--function", "SIG", repeats: true, help: "A function that a review may take as read, with its arguments")
}

extension [TrustedContract] {
    func lines(in layout: Layout) -> [Line] {
        flatMap { contract in
            layout.paragraph(contract.summary, style: .strong)
                + contract.functions.flatMap { layout.paragraph($0.declaration, indent: 2) }
        }
    }
}
