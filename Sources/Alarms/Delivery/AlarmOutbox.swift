import Accounts
import Books
import Codecs
import Database
import Ethereum
import Failures
import Platform

/// Gets one network's alarms to the person. What the database will not take is kept in memory and goes out all the
/// same, so that a full disk silences nothing.
package final class AlarmOutbox {
    private static let commandSeconds: Int = 60
    private static let maxTries: Int = 4

    private let command: ShellCommand?
    private let show: ([Alarm]) -> Void
    private var unstored: [(alarm: NewAlarm, event: JSON)] = []
    /// The messages that have gone out while their marks could not be stored.
    private var shown: Set<String> = []
    private var delivered: Set<String> = []

    /// `command` gets each alarm as JSON, and `show` puts alarms before the person.
    package init(command: ShellCommand?, show: @escaping ([Alarm]) -> Void) {
        self.command = command
        self.show = show
    }

    package var hasUnstored: Bool { !unstored.isEmpty }

    package func raise(_ alarms: [NewAlarm], in books: Books) throws {
        for alarm in alarms where !unstored.contains(where: { $0.alarm.repeats(alarm) }) {
            let account: Account? = try AccountTable(books.store).accounts(at: alarm.address).first
            unstored.append((alarm, alarm.event(of: account, on: books.network)))
        }
        try unlessStorageFails {
            while let (alarm, event) = unstored.first {
                try AlarmTable(books.store).add(alarm, as: event, on: books.chainID)
                unstored.removeFirst()
            }
        }
    }

    /// Shows the alarms that are new and runs the command for each that it has not taken. Returns how many it failed
    /// to take.
    @discardableResult
    package func send(from books: Books) throws -> Int {
        try raise([], in: books)
        show(try alarms(without: .reported, in: books).filter { shown.insert($0.message).inserted })
        guard let command else { return 0 }
        var failures: Int = 0
        for alarm in try alarms(without: .delivered, in: books) {
            guard try delivered.contains(alarm.message) || Self.run(command, with: alarm.json) else {
                failures += 1
                continue
            }
            delivered.insert(alarm.message)
            try unlessStorageFails { try AlarmTable(books.store).mark([alarm], as: .delivered) }
        }
        return failures
    }

    /// Sends, and gives a command that fails a few more tries.
    package func sendPatiently(from books: Books) throws -> Int {
        for pause in 1..<Self.maxTries {
            guard try send(from: books) > 0 else { return 0 }
            Clock.sleep(milliseconds: 500 * pause)
        }
        return try send(from: books)
    }

    package static func failureNote(for count: Int) -> String {
        "The --on-alarm command failed for \(pluralized(count, "alarm")). It will be run again."
    }

    /// Returns the alarms that no earlier sync has reported. They are marked only now, so that a sync that is killed
    /// leaves them to the next.
    @discardableResult
    package func finishReporting(in books: Books) throws -> [Alarm] {
        let alarms: [Alarm] = try alarms(without: .reported, in: books)
        try unlessStorageFails { try AlarmTable(books.store).mark(alarms, as: .reported) }
        return alarms
    }

    /// Whether the command takes the event, by exiting with 0 in time.
    package static func run(_ command: ShellCommand, with event: JSON) throws -> Bool {
        try command.succeeds(reading: event.compact + [0x0a], withinSeconds: commandSeconds)
    }

    private func alarms(without mark: AlarmTable.Mark, in books: Books) throws -> [Alarm] {
        try AlarmTable(books.store).standing(without: mark, on: books.chainID)
            + unstored.map { try Alarm(id: nil, event: $0.event) }
    }
}

extension NewAlarm {
    fileprivate func repeats(_ other: NewAlarm) -> Bool {
        (address, deduplicationKey, description) == (other.address, other.deduplicationKey, other.description)
    }
}
