import Accounts
import Codecs
import Ethereum
import Failures
import Node

/// The approvals that may be in force. Only each contract can say which are.
struct ApprovalCandidates {
    let all: [LogCandidate]
    /// Whether the logs of every block and every contract were searched.
    let isComplete: Bool
    /// Why the node gave no logs at all.
    let refusal: Failure?
}

extension ApprovalFinder {
    /// Gathers candidates from the logs. Where logs are withheld, it adds the approvals that we drafted, and one to
    /// `spender` for each known token.
    func approvalCandidates(of accounts: [Account], spender: Address?, from first: UInt64?, upTo head: UInt64) throws
        -> ApprovalCandidates
    {
        var logged: [LogCandidate] = []
        var refusal: Failure?
        do {
            let kinds: [TokenEvent.Kind] = [.allowance, .permit2, .nftApproval, .operatorApproval]
            logged = try LogCandidateSearch(session).candidates(kinds, of: accounts, from: first, upTo: head)
        } catch let failure as Failure where failure.code == .nodeRefused {
            refusal = failure
        }
        if refusal == nil, try hasSearchedAllLogs(of: accounts, upTo: head) {
            return ApprovalCandidates(all: logged, isComplete: true, refusal: nil)
        }
        let named: [LogCandidate] = try spender.map { try allowances(to: $0, of: accounts) } ?? []
        var seen: Set<[Bytes]> = []
        let all: [LogCandidate] = try (logged + draftedApprovals(of: accounts) + named).filter {
            seen.insert($0.key).inserted
        }
        return ApprovalCandidates(all: all, isComplete: false, refusal: refusal)
    }

    /// Only a search of all contracts moves the cursors, and it stops them at the blocks that may yet be replaced.
    private func hasSearchedAllLogs(of accounts: [Account], upTo head: UInt64) throws -> Bool {
        let cursors: [Address: Cursor] = try CursorTable(books).cursors(.candidates)
        let settled: UInt64 = head - min(head, network.finalityDepth)
        return accounts.allSatisfy { account in
            guard let cursor = cursors[account.address] else { return false }
            return cursor.first == 0 && cursor.next >= settled
        }
    }

    private func allowances(to spender: Address, of accounts: [Account]) throws -> [LogCandidate] {
        let tokens: [Token] = try TokenTable(store).tokens(on: network.chainID)
        let kinds: [TokenEvent.Kind] =
            try node.ask(.code(of: Permit2.address)).isEmpty ? [.allowance] : [.allowance, .permit2]
        return accounts.flatMap { account in
            tokens.flatMap { token in
                kinds.map {
                    LogCandidate(account: account, kind: $0, contract: token.address, spender: spender, item: 0)
                }
            }
        }
    }

    private func draftedApprovals(of accounts: [Account]) throws -> [LogCandidate] {
        let byAddress: [Address: Account] = accounts.byAddress
        let sql: String = """
            SELECT sender, unsigned FROM payments JOIN attempts ON payment = payments.id
            WHERE chain_id = ? AND position = 0 AND instr(unsigned, ?) ORDER BY payments.rowid
            """
        return try LogCandidate.granting.flatMap { function in
            try store.database.rows(sql, network.chainID, function.selector.hex) { row -> LogCandidate? in
                let (sender, transaction): (Address, Transaction) = (try row.next(), try row.next())
                return byAddress[sender].flatMap { LogCandidate(grantedBy: transaction.call, as: function, of: $0) }
            }.compactMap { $0 }
        }
    }
}

extension LogCandidate {
    fileprivate static let granting: [ABIFunction] = [
        ERC20.approve, ABIFunction(constant: "increaseAllowance(address spender, uint256 amount)"),
        ERC721.setApprovalForAll, Permit2.approve,
    ]

    /// There is no candidate unless the call is one of `function`.
    fileprivate init?(grantedBy call: Call, as function: ABIFunction, of account: Account) {
        guard let target = call.to, let values = function.decode(calldata: call.data)?.values,
            let first = values[0].address
        else { return nil }
        if function == Permit2.approve {
            guard target == Permit2.address, let spender = values[1].address else { return nil }
            self.init(account: account, kind: .permit2, contract: first, spender: spender, item: 0)
        } else {
            let kind: TokenEvent.Kind = function == ERC721.setApprovalForAll ? .operatorApproval : .allowance
            self.init(account: account, kind: kind, contract: target, spender: first, item: 0)
        }
    }

    fileprivate var key: [Bytes] {
        [account.address.bytes, Bytes(kind.rawValue.utf8), contract.bytes, spender.bytes, item.word]
    }
}
