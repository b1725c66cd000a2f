import Codecs
import Ethereum

/// Applies a row's roles to one call or message.
final class RowReader {
    let inspection: Inspection
    let contract: Address
    /// The caller makes the call, or signs the message.
    let caller: Address?
    /// A message gives nothing at once. It lets someone take it later.
    let isMessage: Bool
    /// Whether the contract is the built-in one that the row was written for.
    let isDeployed: Bool
    /// This is the coin sent with the call that no role has accounted for yet.
    var unexplainedValue: UInt256
    var exchange = Exchange()
    /// The current swap pays this wrapped coin out of the coin that the router was sent.
    var paidFromCoin: Exchange.Lot?
    private let row: Row
    private let envelope: DecodedValue
    /// These bytes have been shown as what they hold, and need not be shown raw.
    private var opened: Set<Bytes> = []
    private var innerCallCount: Int = 0

    init(
        _ entry: RowIndex.Entry, at contract: Address, by caller: Address?, value: UInt256?, for inspection: Inspection
    ) {
        self.inspection = inspection
        self.contract = contract
        self.caller = caller
        row = entry.row
        isMessage = value == nil
        isDeployed = entry.owner.isDeployed(at: contract, on: inspection.chainID)
        unexplainedValue = value ?? 0
        envelope = inspection.envelope(from: caller, to: contract, value: value ?? 0)
    }

    var unknownCode: Finding.Code { isMessage ? .unknownTypedData : .unknownCall }

    func read(_ data: DecodedValue, label: String) {
        let sentenceCount: Int = inspection.sentences.count
        read(data, by: row, label: label)
        conclude()
        if inspection.sentences.count == sentenceCount {
            inspection.say("Use \(inspection.describe(contract)) in a way that moves nothing of yours.")
        }
    }

    /// Every value shows, whether or not it has a role.
    private func read(_ data: DecodedValue, by row: Row, label: String) {
        do {
            try apply(row.roles, in: Scope(data: data, envelope: envelope))
        } catch {
            // The contract may go on where the reading stops, so the calls that are left may hold any approval.
            if row.canGrant { inspection.raiseCrooked(.unlimitedApproval, "batch", to: contract) }
            giveUp(because: (error as? Unreadable ?? Unreadable()).reason)
        }
        show(data, label: label)
    }

    private func show(_ data: DecodedValue, label: String) {
        for member in data.members { inspection.show("\(label).\(member.name)", all: member.value, except: opened) }
        inspection.checkLikeness(ofAllIn: data)
    }

    private func giveUp(because reason: String) {
        inspection.say("A part of this cannot be read here.")
        inspection.raiseUncountable(unknownCode, "What \(contract) will do cannot be read in full: \(reason).")
    }

    private func conclude() {
        if !exchange.isEmpty { ExchangeReport(exchange, verb: row.verb, reader: self).deliver() }
        exchange = Exchange()
    }

    private func apply(_ roles: [Role], in scope: Scope) throws {
        for role in roles where inspection.spend(steps: 1) {
            switch role {
            case .pays, .receives, .beneficiary, .withdraws, .moves, .shares, .settles, .mayOwe:
                try trade(role, in: scope)
            case .sends, .allows, .grants, .controls, .paysGas, .says, .raises: try act(role, in: scope)
            case .concludes: conclude()
            case .unread(let reason): giveUp(because: reason)
            case .uncountable: inspection.markUncountable()
            case .each(let paths, let roles): for inner in try scope.scopes(over: paths) { try apply(roles, in: inner) }
            case .when(let condition, let roles, let others):
                try apply(scope.holds(condition) ? roles : others, in: scope)
            case .unguarded(let terms, let roles):
                try swapUnguarded(through: terms.flatMap(scope.tokens)) { try apply(roles, in: scope) }
            case .decodes(let term, let forms, let roles): try decode(scope.bytes(term), as: forms, roles, in: scope)
            case .commands(let codes, let inputs, let rows):
                try run(scope.bytes(codes), on: scope.elements(inputs).compactMap(\.bytes), by: rows)
            case .multicall(let term): try run(scope.elements(term).compactMap(\.bytes))
            case .calls(let target, let value, let data, let account, let operation):
                let call = try SafeCall(
                    target: scope.address(target), value: scope.number(value), data: scope.bytes(data),
                    operation: scope.number(operation ?? 0))
                make(call, as: try scope.address(account), isSafe: operation != nil)
            }
        }
    }

    private func make(_ call: SafeCall, as account: Address, isSafe: Bool) {
        inside(call.data) {
            inspection.acting(as: account) {
                if isSafe { inspection.inspect(call, of: account) } else { inspection.inspect(call.call, by: account) }
            }
        }
    }

    private func inside(_ data: Bytes, _ inspect: () -> Void) {
        innerCallCount += 1
        let number: Int = innerCallCount
        innerCallCount = 0
        inspection.inside(call: number, of: data.count, inspect)
        innerCallCount = number
        if !data.isEmpty { opened.insert(data) }
    }

    private func decode(_ bytes: Bytes, as forms: [String], _ roles: [Role], in scope: Scope) throws {
        for form in forms {
            guard let (_, data, leftover) = try inspection.arguments(in: bytes, of: "values(\(form))") else { continue }
            try apply(roles, in: scope.adding(data.members))
            show(data, label: "encoded")
            inspection.show(leftover: leftover)
            opened.insert(bytes)
            return
        }
        throw Unreadable(reason: "it holds values in an irregular encoding")
    }

    /// The top bit of a command lets it fail without failing the rest, which only a permit can.
    private func run(_ codes: Bytes, on inputs: [Bytes], by rows: [UInt8: [Row]]) throws {
        guard codes.count == inputs.count else { throw Unreadable(reason: "its lists differ in length") }
        for (code, input) in zip(codes, inputs) {
            inside(input) {
                if rows[code & 0x7f, default: []].contains(where: { run(input, as: $0) }) { return }
                inspection.show("Data", inspection.describe(input))
                giveUp(because: "its command \([code].prefixedHex) is not known here, or is irregular")
            }
        }
    }

    private func run(_ calls: [Bytes]) {
        if calls.isEmpty { giveUp(because: "it holds no call") }
        for data in calls {
            inside(data) {
                let entry: RowIndex.Entry? = RowIndex.entry(forCall: data, at: contract, on: inspection.chainID)
                if let entry, entry.owner.isDeployed(at: contract, on: inspection.chainID),
                    run(Bytes(data.dropFirst(4)), as: entry.row)
                {
                    return
                }
                inspection.inspect(Call(to: contract, data: data), by: caller)
            }
        }
    }

    /// Returns false if the input is not in the row's form.
    private func run(_ input: Bytes, as row: Row) -> Bool {
        guard let (name, data, leftover) = try? inspection.arguments(in: input, of: row.declaration) else {
            return false
        }
        inspection.show("Function", name)
        read(data, by: row, label: "argument")
        inspection.show(leftover: leftover)
        return true
    }
}
