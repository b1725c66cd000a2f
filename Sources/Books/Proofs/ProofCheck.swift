import Accounts
import Codecs
import Ethereum
import Failures
import Node

/// Compares what a proof states with the chain, through a node that the auditor trusts. It needs no store.
package struct ProofCheck {
    private let holdings: StatedHoldings
    private let node: Node
    private var block: BlockTag { .number(holdings.block.number) }

    package init(_ holdings: StatedHoldings, asking node: Node) {
        self.holdings = holdings
        self.node = node
    }

    /// Throws at the first difference. Returns a sentence for each further thing that an auditor should know.
    package func run() throws -> [String] {
        try checkBlock()
        do {
            try checkBalances()
            try holdings.holders.forEach(checkSafe)
            let notes: [String] = try checkDecimals() + delegations()
            // State is asked for by the block's number, which must have meant the same block throughout.
            try checkBlock()
            return notes
        } catch let failure as Failure where failure.code == .nodeRefused {
            throw Failure(
                failure.code, "block \(holdings.block.number) could not be checked: \(failure.cause)",
                next: "Name a node that keeps the state of that block, such as an archive node")
        }
    }

    private func checkBlock() throws {
        let stated: BlockRef = holdings.block
        guard let found = try node.ask(.stamp(stated.number)) else {
            throw Failure(.mismatch, "the node has no block \(stated.number)", next: "Check that it is in sync")
        }
        try require("the hash of block \(stated.number)", stated: stated.hash, found: found.hash)
        try require("the time of block \(stated.number)", stated: stated.time, found: found.time)
    }

    private func checkBalances() throws {
        for (index, asset) in holdings.assets.enumerated() {
            for holders in holdings.holders.chunks(of: 1000) {
                let found: [UInt256] = try node.ask(
                    .all(holders.map { .balance(of: $0.address, in: asset.id, at: block) }))
                for (holder, amount) in zip(holders, found) {
                    try require(
                        "the balance of \(holder.address)", stated: asset.denomination.format(holder.balances[index]),
                        found: asset.denomination.format(amount))
                }
            }
        }
    }

    private func checkSafe(_ holder: StatedHoldings.Holder) throws {
        guard let stated = holder.safe else { return }
        let state: SafeState?
        do {
            state = try SafeReader.state(of: holder.address, at: holdings.block.number, from: node)
        } catch let failure as Failure where failure.code == .unsupported {
            throw Self.difference(failure.cause)
        }
        guard let state else { throw Self.difference("there is no Safe at \(holder.address) in that block") }
        try require("the owners of \(holder.address)", stated: stated.owners, found: state.owners)
        try require("the threshold of \(holder.address)", stated: stated.threshold, found: state.threshold)
        try require("the modules of \(holder.address)", stated: stated.modules, found: state.modules)
    }

    private func checkDecimals() throws -> [String] {
        try holdings.assets.compactMap { asset in
            guard let token = asset.id.contract else {
                try require("the decimals of the coin", stated: asset.denomination.decimals, found: 18)
                return nil
            }
            guard let found = try node.ask(.call(Call(to: token, data: ERC20.decimals.calldata([])), at: block)).word
            else { return "The token \(token) gives no decimals, so those of the file are not checked." }
            try require("the decimals of \(token)", stated: UInt256(UInt64(asset.denomination.decimals)), found: found)
            return nil
        }
    }

    private func delegations() throws -> [String] {
        try holdings.holders.filter { $0.safe == nil }.map(\.address).chunks(of: 1000).flatMap { addresses in
            let codes: [Bytes] = try node.ask(.all(addresses.map { .code(of: $0, at: block) }))
            return zip(addresses, codes).compactMap { address, code in
                AccountCode(code).delegate.map { "\(address) runs the code of \($0), which may let others spend." }
            }
        }
    }

    private func require<Value: Equatable>(_ fact: String, stated: Value, found: Value) throws {
        guard stated == found else {
            throw Self.difference("for \(fact) the file has \(stated), and the node \(found)")
        }
    }

    private static func difference(_ cause: String) -> Failure {
        Failure(.mismatch, cause, next: "Do not rely on this proof, unless the node is the one at fault")
    }
}
