import Accounts
import Books
import Codecs
import Database
import Ethereum
import Node
import Platform

/// Closes the open questions after a catch-up, or makes alarms of them.
struct QuestionSettlement {
    let detector: AlarmDetector
    let states: AccountStates
    /// The block from which the person had this sync read, skipping whatever lay unread before it.
    let fromBlock: UInt64?

    private var books: Books { detector.books }

    /// `unstored` are questions that the database would not take.
    func run(alsoFor unstored: [OpenQuestion]) throws {
        let table = OpenQuestionTable(books: books)
        let stored: [(id: Int?, question: OpenQuestion)] = try table.all(upTo: states.head.number)
        var alarming: [OpenQuestion] = []
        var settled: [Int] = []
        let all: [(id: Int?, question: OpenQuestion)] = stored + unstored.map { (nil, $0) }
        guard !all.isEmpty else { return }
        let progress = try Progress(of: books)
        for (id, question) in all {
            let verdict = question.verdict(given: try finding(about: question, progress), now: Clock.now)
            if verdict == .alarm { alarming.append(question) }
            if verdict != .wait, let id { settled.append(id) }
        }
        try detector.raise(alarms(for: alarming))
        guard !detector.hasUnstoredAlarms else { return }
        try unlessStorageFails { try books.database.transaction { try table.remove(settled) } }
    }

    /// How far each address's books have come.
    struct Progress {
        let coin: [Address: Cursor]
        let nextLogs: [Address: UInt64]
        let firstWithheld: [Address: UInt64]

        init(of books: Books) throws {
            coin = try CursorTable(books).cursors()
            nextLogs = try LogCursorTable(books).nextBlocks()
            firstWithheld = try LogCursorTable(books).firstWithheld()
        }

        /// Whether all that the node gives of the address has been read up to the block.
        func hasRead(_ address: Address, upTo block: UInt64) -> Bool {
            block < coin[address]?.next ?? 0 && block < nextLogs[address] ?? 0
        }
    }

    private func finding(about question: OpenQuestion, _ progress: Progress) throws -> OpenQuestion.Finding {
        let address: Address = question.address
        let isCoinRead: Bool = question.block < progress.coin[address]?.next ?? 0
        switch question.subject {
        case .nonce(let nonce):
            if try !books.nonceUses.uses(of: nonce..<nonce + 1, by: address).isEmpty { return .inspected }
            return isCoinRead ? .unexplained : .unread
        case .fall(let fall) where fall.asset == .coin:
            // Each remainder of coin is judged as it is worked out.
            return isCoinRead ? .inspected : .unread
        case .fall(let fall):
            if try loss(in: fall, of: question) == 0 { return .inspected }
            guard question.block < progress.nextLogs[address] ?? 0 else { return isCoinRead ? .unexplained : .unread }
            let wereLogsServed: Bool = question.block < progress.firstWithheld[address] ?? .max
            let wereLogsSkipped: Bool = fall.after + 1 < fromBlock ?? 0
            if wereLogsServed, !wereLogsSkipped { return .inspected }
            return isCoinRead ? .unexplained : .unread
        }
    }

    private func loss(in fall: OpenQuestion.Fall, of question: OpenQuestion) throws -> UInt256 {
        var movements: [Movement] = []
        let key = BalanceKey(address: question.address, asset: fall.asset)
        try MovementTable(books).forEachMovement(of: key, after: fall.after, upTo: question.block) {
            movements.append($0)
        }
        return StateRules.loss(from: fall.before, to: fall.now, movements: movements, of: fall.asset, draftedAtMost: 0)
    }

    /// One alarm tells of all of an address's nonces.
    private func alarms(for questions: [OpenQuestion]) throws -> [NewAlarm] {
        var alarms: [NewAlarm] = []
        for (address, questions) in Dictionary(grouping: questions, by: \.address) {
            guard let account = states.accounts[address] else { continue }
            let rules = StateRules(address: address, account: account, head: states.head)
            var nonces: [UInt64] = []
            for question in questions {
                switch question.subject {
                case .nonce(let nonce):
                    nonces.append(nonce)
                case .fall(let fall):
                    let loss: UInt256 = try loss(in: fall, of: question)
                    let unit: Denomination = detector.assets.unit(of: fall.asset)
                    if loss > 0 {
                        alarms.append(rules.alarm(forLoss: loss, of: fall.asset, in: unit, after: fall.after))
                    }
                }
            }
            guard let first = nonces.min() else { continue }
            var alarm: NewAlarm = rules.alarm(forNonce: first, hasMore: nonces.count > 1)
            alarm.hasUnconfirmedDraft = true
            alarms.append(alarm)
        }
        return alarms
    }
}
