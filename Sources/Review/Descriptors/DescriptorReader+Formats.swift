import Codecs
import Ethereum
import Failures

// ERC-7730's formats. An address always shows in full, whatever name it has.
extension DescriptorReader {
    /// Returns nil if the value does not suit the format. The value is then shown raw.
    mutating func text(of value: DecodedValue, as field: Display.Field, _ parameters: Parameters) -> String? {
        switch field.format {
        case .raw, .calldata: return nil
        case .addressName, .interoperableAddressName: return name(of: value, parameters)
        case .tokenTicker: return value.asAddress.map(inspection.describe)
        case .enum:
            guard case .literal(let names) = field.parameters["$ref"], case .string(let name) = names.entry(for: value)
            else { return nil }
            return name
        case .tokenAmount: return value.asNumber.map { tokenAmount($0, parameters) }
        default: return value.asNumber.flatMap { text(of: $0, as: field.format, parameters) }
        }
    }

    /// A value has its role even where the descriptor hides it.
    mutating func noteRole(of value: DecodedValue, as field: Display.Field, _ parameters: Parameters) {
        let coins: [Address] = Self.addresses(parameters("nativeCurrencyAddress"))
        output.roles.placeholders.formUnion(coins + Self.addresses(parameters("senderAddress")))
        output.roles.settledNames.formUnion(
            ["token", "collection"].compactMap { field.parameters[$0]?.name })
        let types: [DecodedValue] = parameters("types")?.elements ?? []
        let isToken: Bool =
            !types.isEmpty && types.allSatisfy { $0.matches(.string("token")) || $0.matches(.string("collection")) }
        let name: String = field.source.name ?? ""
        switch field.format {
        case .tokenTicker: output.roles.settledNames.insert(name)
        case .addressName where isToken: output.roles.settledNames.insert(name)
        case .addressName, .interoperableAddressName:
            if let address = value.asAddress { output.roles.accounts.append((name, address)) }
        case .amount, .tokenAmount:
            guard let amount = value.asNumber else { return }
            let token: Address? = parameters("token")?.asAddress
            let isCoin: Bool = field.format == .amount || token.map { coins.contains($0) } == true
            let good: Exchange.Good =
                isCoin ? .fungible(.coin) : token.map { .fungible(.token($0)) } ?? .unnamed("a token that is not named")
            output.roles.note(Exchange.Lot(good: good, amount: amount, isExact: false), labelled: field.label)
        default: break
        }
    }

    func raw(_ value: DecodedValue) -> String {
        switch value {
        case .atom(.string(let text)) where text.count < 256: String(decoding: text, as: UTF8.self)
        case .atom(let atom): inspection.describe(atom)
        case .absent: "not given"
        case .list, .record: "see below"
        }
    }

    private func text(of number: UInt256, as format: Display.Format, _ parameters: Parameters) -> String? {
        switch format {
        case .amount: inspection.describe(number, of: .coin)
        case .nftName: parameters("collection")?.asAddress.map { "\(number) of the collection \($0)" }
        case .date:
            parameters("encoding")?.matches(.string("blockheight")) == true
                ? "block \(number)" : inspection.describe(time: number)
        case .duration:
            number.asUInt64.map {
                [$0 / 3600, $0 / 60 % 60, $0 % 60].map { "\($0)".zeroPadded(to: 2) }.joined(separator: ":")
            }
        case .chainId: number.asChainID.map { Chain(id: $0).label }
        default: unit(number, parameters)
        }
    }

    /// A prefix such as k or M would round, so every digit shows instead.
    private func unit(_ number: UInt256, _ parameters: Parameters) -> String? {
        guard let base = parameters("base"),
            let decimals = (parameters("decimals")?.asNumber ?? 0).asUInt64.flatMap(UInt8.init(exactly:))
        else { return nil }
        return Denomination(symbol: "", decimals: decimals).number(number) + raw(base)
    }

    private func name(of value: DecodedValue, _ parameters: Parameters) -> String? {
        guard let address = value.asAddress else { return nil }
        guard Self.addresses(parameters("senderAddress")).contains(address) else { return inspection.describe(address) }
        return "\(envelope["from"].address.map(inspection.describe) ?? "the sender") (written as \(address))"
    }

    private mutating func tokenAmount(_ amount: UInt256, _ parameters: Parameters) -> String {
        guard let address = parameters("token")?.asAddress else {
            return "\(amount) units of a token that is not named"
        }
        let token: Address? = Self.addresses(parameters("nativeCurrencyAddress")).contains(address) ? nil : address
        let asset = ChainAsset(
            chainID: parameters("chainId")?.asNumber?.asChainID ?? inspection.chainID, id: AssetID(contract: token))
        let known: Denomination? =
            inspection.directory.denomination(of: asset)
            ?? (descriptor.binding.deployments.contains(asset) ? descriptor.token : nil)
        if known == nil { output.unknownTokens.append(address) }
        guard let threshold = parameters("threshold")?.asNumber, amount >= threshold else {
            return known?.format(amount) ?? inspection.directory.describe(amount, of: asset)
        }
        return
            "\(parameters("message").map(raw) ?? "Unlimited") \(known?.symbol ?? inspection.directory.describe(asset))"
    }

    private static func addresses(_ value: DecodedValue?) -> [Address] {
        (value.map { $0.elements ?? [$0] } ?? []).compactMap(\.asAddress)
    }
}
