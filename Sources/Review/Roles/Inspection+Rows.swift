import Codecs
import Ethereum

extension Inspection {
    /// Returns the coin sent that the row does not account for, or nil if the call is not in the row's form.
    func inspect(_ call: Call, to target: Address, by caller: Address?, as entry: RowIndex.Entry) -> UInt256? {
        guard let (name, data, leftover) = try? arguments(in: Bytes(call.data.dropFirst(4)), of: entry.row.declaration)
        else { return nil }
        show("Contract", address: target)
        show("Function", name)
        let reader = RowReader(entry, at: target, by: caller, value: call.value, for: self)
        reader.read(data, label: "argument")
        show(leftover: leftover)
        qualify(reader, scope: entry.owner.scope, descriptor: descriptorOutput(of: call, by: caller)?.output)
        return reader.unexplainedValue
    }

    /// Returns false if no row reads the message.
    func inspectByRow(_ data: TypedData, descriptor: DescriptorOutput?) -> Bool {
        // Permit2 only checks the signature of an order. It is the spender that carries it out.
        let isOrder: Bool = KnownMessage(data) == .permit2Transfer
        let executor: Address? = data.verifyingContract == Permit2.address ? data.message["spender"].address : nil
        guard let contract = isOrder ? executor : data.verifyingContract,
            let entry = RowIndex.entry(forMessage: data.encodedType, at: contract, on: chainID)
        else { return false }
        show("Message type", data.primaryType)
        let reader = RowReader(entry, at: contract, by: request.from, value: nil, for: self)
        reader.read(data.message, label: "message")
        qualify(reader, scope: entry.owner.scope, descriptor: descriptor)
        return true
    }

    /// A row says what a signature usually means. Only a known contract is believed to mean that by it.
    private func qualify(_ reader: RowReader, scope: KnownProtocol.Scope, descriptor: DescriptorOutput?) {
        let contract: Address = reader.contract
        if let descriptor { show(descriptor) }
        checkLikeness(of: contract)
        let isKnownToken: Bool = directory.denomination(of: asset(contract)) != nil
        let isTrusted: Bool = isVouchedFor(contract) || directory.safe(at: contract, on: chainID) != nil
        if reader.isDeployed || isTrusted || (scope == .anyToken && isKnownToken) { return }
        markUncountable()
        // The descriptor may know what the row cannot, such as a vault's asset.
        if let descriptor { return say(descriptor, at: contract) }
        say("That is the usual meaning, but the contract is not known here.")
        raise(reader.unknownCode, "The contract \(contract) is not known here, so it may not do what is shown.")
    }

    /// Decodes the arguments of a built-in declaration, which `input` holds with no selector.
    func arguments(in input: Bytes, of declaration: String) throws -> (
        name: String, data: DecodedValue, leftover: Bytes
    )? {
        let function = try ABIFunction(parsing: declaration)
        guard let decoding = decode(function.selector + input, as: function), spend(steps: input.count / 256) else {
            return nil
        }
        return (function.name, DecodedValue(decoding.values, as: function.parameters), decoding.leftover)
    }

    /// An amount is dust if it is under a millionth of a whole unit. An unknown token may have 6 decimals or 18, and
    /// is taken to have 12. One that is not even named may be worth nothing in any amount.
    func isDust(_ lot: Exchange.Lot) -> Bool {
        switch lot.good {
        case .fungible(let id): lot.amount == 0 || lot.amount.description.count <= (decimals(of: id) ?? 12) - 6
        case .nft: lot.amount == 0
        case .unnamed: true
        }
    }

    func raiseNoMinimum() {
        raise(.noMinimum, "Little or nothing has to come back for what you give, so all of it may be lost.")
    }

    func describe(_ amount: UInt256, of good: Exchange.Good) -> String {
        // Protocols write the largest numbers for a whole balance or debt.
        guard amount.fits(bits: 255) else { return "all \(describe(good))" }
        switch good {
        case .fungible(let id): return describe(amount, of: id)
        case .nft: return amount == 1 ? describe(good) : "\(amount) of \(describe(good))"
        case .unnamed(let text): return "\(amount) units of \(text)"
        }
    }

    func describe(_ good: Exchange.Good) -> String {
        switch good {
        case .fungible(let id):
            (directory.denomination(of: asset(id)) == nil ? "" : "the ") + directory.describe(asset(id))
        case .nft(let collection, let number):
            "\(number.map { "the NFT number \($0)" } ?? "an NFT") of the collection \(describe(collection))"
        case .unnamed(let text): text
        }
    }
}
