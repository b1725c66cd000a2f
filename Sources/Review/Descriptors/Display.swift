import Codecs

/// A display says how a descriptor shows one function or message, with its references and constants resolved.
struct Display: Sendable {
    enum Format: String, CaseIterable, Sendable, JSONReadable {
        case raw, amount, tokenAmount, nftName, date, duration, unit, `enum`, chainId, addressName, tokenTicker
        case interoperableAddressName, calldata
    }

    enum Source: Sendable {
        case path(DataPath)
        case literal(JSON)
        /// The value at `key` chooses one of `values`.
        case map(values: JSON, key: DataPath)

        var name: String? { if case .path(let path) = self { path.name } else { nil } }
    }

    enum Visibility: Sendable {
        case always
        case never
        case ifNotIn([JSON])
        case mustMatch([JSON])
    }

    struct Field: Sendable {
        let label: String
        /// The path is kept as it was written, because an intent names the field by that text.
        let path: String?
        let source: Source
        var format: Format
        /// Parameters are keyed without their `Path` suffix, so `tokenPath` is found under `token`.
        let parameters: [String: Source]
        let visibility: Visibility
    }

    enum Entry: Sendable {
        case field(Field)
        case group(DataPath?, [Entry])
    }

    let intent: String?
    let interpolatedIntent: String?
    let entries: [Entry]
}
