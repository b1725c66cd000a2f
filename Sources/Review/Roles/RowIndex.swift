import Codecs
import Ethereum

/// Finds rows. Each table is built when it is first needed, which a plain payment never does.
enum RowIndex {
    typealias Entry = (row: Row, owner: KnownProtocol)

    private static let calls: [Bytes: [Entry]] = Dictionary(grouping: entries(\.calls)) { entry in
        guard let function = try? ABIFunction(parsing: entry.row.declaration) else {
            preconditionFailure("a built-in function is misspelt")
        }
        return function.selector
    }

    private static let messages: [String: [Entry]] = Dictionary(grouping: entries(\.messages), by: \.row.declaration)

    static func entry(forCall data: Bytes, at contract: Address, on chainID: ChainID?) -> Entry? {
        choose(from: calls[Bytes(data.prefix(4))], at: contract, on: chainID)
    }

    /// Seaport's bulk orders repeat `[2]` for each level of their tree, and one row reads them all.
    static func entry(forMessage type: String, at contract: Address, on chainID: ChainID?) -> Entry? {
        let key: String = type.hasPrefix("BulkOrder(") ? type.split(separator: "[2]").joined() : type
        return choose(from: messages[key], at: contract, on: chainID)
    }

    private static func choose(from entries: [Entry]?, at contract: Address, on chainID: ChainID?) -> Entry? {
        entries?.first { $0.owner.isDeployed(at: contract, on: chainID) }
            ?? entries?.first { $0.owner.scope != .nowhereElse }
    }

    private static func entries(_ rows: (KnownProtocol) -> [Row]) -> [Entry] {
        KnownProtocol.all.flatMap { owner in rows(owner).map { ($0, owner) } }
    }
}
