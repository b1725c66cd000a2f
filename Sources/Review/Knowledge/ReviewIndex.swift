import AddressBook
import Ethereum
import Failures

/// Indexes the trusted names, tokens and descriptors once for a whole batch.
package final class ReviewIndex: Sendable {
    /// A review knows these tokens with none added.
    package static let builtInTokens: [Token] = Token.builtIn + KnownProtocol.tokens

    private let names: [Address: String]
    private let safes: [ChainAsset: KnownSafe]
    private let contracts: [ChainAsset: KnownContract]
    private let lookalikes: Lookalikes
    /// Indexes the known tokens, contracts and Safes of each chain. Those of every chain stand under nil.
    private let contractLookalikes: [ChainID?: Lookalikes]
    /// Lists the chains on which each address is a known token.
    private let tokensByAddress: [Address?: [ChainAsset]]
    private let chains: [Chain]
    private let denominations: [ChainAsset: Denomination]
    /// Counts the tokens of each chain by the skeleton of their symbol.
    private let symbolCounts: [ChainID?: [String: Int]]
    private let callDescriptors: [ChainAsset: [ContractDescriptor]]
    private let messageDescriptors: [ContractDescriptor]
    let packedDescriptors: PackedDescriptorIndex

    package init(_ knowledge: ReviewContext) {
        var names: [Address: String] = [:]
        var lookalikes = Lookalikes()
        for contact in knowledge.contacts { names[contact.address] = "contact \(contact.name.escaped)" }
        for (address, label) in knowledge.ownAddresses { names[address] = "your wallet \(label.escaped)" }
        for address in names.keys + knowledge.otherChainContacts { lookalikes.insert(address) }
        // The newest descriptor is tried first.
        let descriptors: [ContractDescriptor] = knowledge.descriptors.reversed()
        messageDescriptors = descriptors.filter(\.binding.isForMessages)
        callDescriptors = descriptors.filter { !$0.binding.isForMessages }.reduce(into: [:]) { index, descriptor in
            for place in descriptor.binding.deployments.distinct { index[place, default: []].append(descriptor) }
        }
        packedDescriptors = PackedDescriptorIndex(knowledge.packedDescriptors)
        self.names = names
        safes = Dictionary(knowledge.safes.map { (ChainAsset(chainID: $0.chainID, id: .token($0.address)), $0) }) { $1 }
        contracts = Dictionary(
            knowledge.contracts.map { (ChainAsset(chainID: $0.chainID, id: .token($0.address)), $0) }
        ) { $1 }
        chains = Chain.builtIn + knowledge.chains
        self.lookalikes = lookalikes
        denominations = Dictionary(
            (Self.builtInTokens + knowledge.tokens).map {
                (ChainAsset(chainID: $0.chainID, id: .token($0.address)), $0.denomination)
            },
            uniquingKeysWith: { _, added in added })
        tokensByAddress = Dictionary(grouping: denominations.keys, by: \.id.contract)
        let deployed: [ChainAsset] = Deployment.all.values.joined().flatMap { deployment -> [ChainAsset] in
            let chains: [ChainID?] = deployment.chains ?? [nil]
            return chains.map { ChainAsset(chainID: $0, id: .token(deployment.address)) }
        }
        let vouchedFor: [ChainAsset] = Array(contracts.keys) + safes.filter(\.value.isVouchedFor).keys
        contractLookalikes = (deployed + denominations.keys + vouchedFor).reduce(into: [:]) { index, place in
            index[place.chainID, default: Lookalikes()].insert(place.id.contract ?? .zero)
        }
        symbolCounts = denominations.reduce(into: [:]) { counts, token in
            counts[token.key.chainID, default: [:]][token.value.symbol.skeleton, default: 0] += 1
        }
    }

    /// Returns a name such as `contact Alice` or `your wallet savings`.
    package func name(of address: Address) -> String? { names[address] }

    /// Returns a Safe that is ours or that the person has vouched for, and so is no stranger.
    package func safe(at address: Address, on chainID: ChainID?) -> KnownSafe? {
        listedSafe(at: address, on: chainID).flatMap { $0.isVouchedFor ? $0 : nil }
    }

    /// Returns any Safe that has a name. Its card may have come from a liar.
    func listedSafe(at address: Address, on chainID: ChainID?) -> KnownSafe? {
        safes[ChainAsset(chainID: chainID, id: .token(address))]
    }

    /// Returns a contract that the person has vouched for.
    package func contract(at address: Address, on chainID: ChainID?) -> KnownContract? {
        contracts[ChainAsset(chainID: chainID, id: .token(address))]
    }

    func deployment(at address: Address, on chainID: ChainID?) -> Deployment? {
        Deployment.all[address]?.first { $0.isOn(chainID) }
    }

    /// Returns a name such as `Aave's pool`, `contract vault` or `your Safe treasury`.
    func contractName(of address: Address, on chainID: ChainID?) -> String? {
        safe(at: address, on: chainID).map { "\($0.isOwn ? "your " : "")Safe \($0.name.escaped)" }
            ?? contract(at: address, on: chainID).map { "contract \($0.name.escaped)" }
            ?? deployment(at: address, on: chainID)?.name
    }

    /// Returns the address in full, then its name if it has one.
    package func describe(_ address: Address) -> String {
        names[address].map { "\(address) (\($0))" } ?? address.description
    }

    /// This also names what is known on one chain only: a token, a Safe or a contract.
    package func describe(_ address: Address, on chainID: ChainID?) -> String {
        name(of: address, on: chainID).map { "\(address) (\($0))" } ?? address.description
    }

    package func name(of address: Address, on chainID: ChainID?) -> String? {
        let token: Denomination? = denominations[ChainAsset(chainID: chainID, id: .token(address))]
        return token.map { "the \($0.symbol.escaped) token" } ?? names[address]
            ?? contractName(of: address, on: chainID)
    }

    package func chain(_ id: ChainID?) -> Chain { chains.first { $0.id == id } ?? Chain(id: id) }

    /// Returns nil for an unknown token.
    package func denomination(of asset: ChainAsset) -> Denomination? {
        asset.id == .coin ? chain(asset.chainID).coin : denominations[asset]
    }

    /// Returns text such as `1.5 USDC`. The amount of an unknown token is raw, since its decimals would be a guess.
    package func describe(_ amount: UInt256, of asset: ChainAsset) -> String {
        denomination(of: asset)?.format(amount) ?? "\(amount) units of \(describe(asset))"
    }

    package func describe(_ asset: ChainAsset) -> String {
        denomination(of: asset)?.symbol.escaped ?? "the unknown token \(asset.id.contract ?? .zero)"
    }

    func descriptors(at contract: ChainAsset) -> [ContractDescriptor] {
        (callDescriptors[contract] ?? []) + packedDescriptors.descriptors(at: contract)
    }

    func descriptors(forMessageType type: String) -> [ContractDescriptor] {
        messageDescriptors + packedDescriptors.descriptors(forMessageType: type)
    }

    /// Returns the named address that an unnamed `address` could be mistaken for.
    func twin(of address: Address) -> Address? { names[address] == nil ? lookalikes.twin(of: address) : nil }

    /// Returns the known token or contract that an unknown `address` could be mistaken for.
    func contractTwin(of address: Address, on chainID: ChainID?) -> Address? {
        guard let twin = contractLookalikes[chainID]?.twin(of: address) ?? contractLookalikes[nil]?.twin(of: address)
        else { return nil }
        let isToken: Bool = denominations[ChainAsset(chainID: chainID, id: .token(address))] != nil
        return isToken || names[address] != nil || contractName(of: address, on: chainID) != nil ? nil : twin
    }

    /// Returns the token at this address if only one chain is known to have it. Rollups share some addresses.
    func onlyToken(at address: Address) -> ChainAsset? {
        tokensByAddress[address].flatMap { $0.count == 1 ? $0[0] : nil }
    }

    func knowsToken(symbol: String, chainID: ChainID?) -> Bool {
        symbolCounts[chainID]?[symbol.skeleton] != nil
    }

    /// Whether a known token's symbol could mean another token too, or the coin.
    package func isAmbiguous(_ asset: ChainAsset) -> Bool {
        guard let symbol = denominations[asset]?.symbol.skeleton else { return false }
        let clashesWithToken = symbolCounts[asset.chainID]?[symbol] != 1
        let clashesWithCoin = symbol == chain(asset.chainID).coin.symbol.skeleton
        return clashesWithToken || clashesWithCoin
    }
}
