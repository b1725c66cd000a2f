import Accounts
import Codecs
import Ethereum
import Failures
import Node

/// One node's logs, asked for in the way and in the ranges that this node takes.
final class LogSource {
    private static let maxRangeLength: UInt64 = 1 << 32

    private(set) var isByContract: Bool
    private let node: Node
    private let contracts: [Address]
    private let safes: [Address]
    private let budget: LogBudget?
    private var rangeLength: UInt64 = maxRangeLength
    private var successes: Int = 0

    init(_ node: Node, contracts: [Address], safes: [Address], isByContract: Bool, budget: LogBudget?) {
        self.node = node
        self.contracts = contracts
        self.safes = safes
        self.isByContract = isByContract
        self.budget = budget
    }

    func firstPage(naming addresses: [Address], in blocks: ClosedRange<UInt64>) throws -> LogPage {
        while true {
            let range: ClosedRange<UInt64> = blocks.clamped(to: 0...blocks.lowerBound + rangeLength - 1)
            switch try ask(naming: addresses, in: range) {
            case .served(let logs, let last):
                // The limit may have been on the results of one busy stretch.
                successes += 1
                if successes.isMultiple(of: 16) { rangeLength = min(2 * rangeLength, Self.maxRangeLength) }
                return .served(logs, last: last)
            case .refused(let refusal) where refusal.demandsContracts && !isByContract:
                isByContract = true
            case .refused(let refusal) where refusal.withholdsOldLogs:
                return .withheld(last: try lastWithheld(of: blocks, naming: addresses), reason: refusal.reason)
            case .refused(let refusal) where range.count == 1:
                return try givingUp(on: blocks, after: refusal)
            case .refused:
                halve(range)
            case .failed(let failure):
                // A timeout or a gateway's error may mean that the range was too long, but only if one block is served.
                guard let refusal = try trialRefusal(of: range.lowerBound, naming: addresses) else {
                    guard range.count > 1 else { throw failure }
                    halve(range)
                    continue
                }
                guard refusal.withholdsOldLogs else { return try givingUp(on: blocks, after: refusal) }
                return .withheld(last: try lastWithheld(of: blocks, naming: addresses), reason: refusal.reason)
            }
        }
    }

    private enum Answer {
        case served([PlacedLog], last: BlockRef)
        case refused(RPCError)
        case failed(Failure)
    }

    private func ask(naming addresses: [Address], in range: ClosedRange<UInt64>) throws -> Answer {
        try budget?.spend()
        let searches: Query<[Result<[PlacedLog], RPCError>]> = .all(
            filters(for: addresses).map { .logs($0, in: range) })
        let (results, lastBlock): ([Result<[PlacedLog], RPCError>], BlockRef?)
        do {
            (results, lastBlock) = try node.ask(searches.and(.stamp(range.upperBound)))
        } catch let failure as Failure where failure.isAboutServer && failure.code != .wrongChain {
            return .failed(failure)
        }
        var logs: [[UInt64]: PlacedLog] = [:]
        for result in results {
            switch result {
            case .success(let found): for log in found { logs[[log.block, log.transactionIndex, log.index]] = log }
            case .failure(let refusal): return .refused(refusal)
            }
        }
        // A node that lags answers for blocks that it does not have with no logs.
        guard let lastBlock else { throw ChainMoved() }
        return .served(logs.sorted { $0.key.lexicographicallyPrecedes($1.key) }.map(\.value), last: lastBlock)
    }

    private func filters(for addresses: [Address]) -> [LogFilter] {
        let filters: [LogFilter] = TokenEvent.filters(for: addresses)
        return (isByContract ? filters.flatMap { $0.limited(to: contracts) } : filters) + SafeLog.filters(for: safes)
    }

    private func halve(_ range: ClosedRange<UInt64>) { (rangeLength, successes) = (UInt64(range.count / 2), 0) }

    /// Asks the least that can be asked, outside any batch. Nil if the node serves it.
    private func trialRefusal(of block: UInt64, naming addresses: [Address]) throws -> RPCError? {
        try budget?.spend()
        let least: [LogFilter] = TokenEvent.filters(for: Array(addresses.prefix(1)))[0].limited(to: [Permit2.address])
        guard case .failure(let refusal) = try node.ask(.logs(least[0], in: block...block)) else { return nil }
        return refusal
    }

    private func givingUp(on blocks: ClosedRange<UInt64>, after refusal: RPCError) throws -> LogPage {
        guard !refusal.withholdsAllLogs else { return .withheld(last: blocks.upperBound, reason: refusal.reason) }
        throw Failure(
            .nodeRefused, "the node refuses the logs of block \(blocks.lowerBound): \(refusal.reason)",
            next: "Use another node, or start later with \(option: "from-block")")
    }

    /// Bisects for the newest block whose logs are too old for this node, given that the first is.
    private func lastWithheld(of blocks: ClosedRange<UInt64>, naming addresses: [Address]) throws -> UInt64 {
        var (withheld, served): (UInt64, UInt64) = (blocks.lowerBound, blocks.upperBound + 1)
        while served - withheld > 1 {
            let middle: UInt64 = (withheld + served) / 2
            let isWithheld: Bool = try trialRefusal(of: middle, naming: addresses)?.withholdsOldLogs ?? false
            (withheld, served) = isWithheld ? (middle, served) : (withheld, middle)
        }
        return withheld
    }
}
