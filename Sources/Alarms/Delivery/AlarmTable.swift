import Codecs
import Database
import Ethereum
import Platform

/// The stored alarms, and when each network was last checked for them.
package struct AlarmTable {
    /// How far the news of an alarm has come.
    package enum Mark {
        /// A sync has shown it.
        case reported
        /// The person's command has taken it.
        case delivered
        case cleared

        fileprivate var column: String {
            switch self {
            case .reported: "is_reported"
            case .delivered: "is_delivered"
            case .cleared: "is_cleared"
            }
        }
    }

    private let database: Database

    package init(_ store: Store) { database = store.database }

    /// The alarms that are not cleared and lack the mark, oldest first.
    package func standing(without mark: Mark = .cleared, on chainID: ChainID? = nil) throws -> [Alarm] {
        let sql: String = """
            SELECT id, event FROM alarms
            WHERE NOT is_cleared AND NOT \(mark.column) AND chain_id = coalesce(?, chain_id) ORDER BY id
            """
        return try database.rows(sql, chainID) { row in
            let id: UInt64 = try row.next()
            return try row.next { (event: JSON) in try Alarm(id: id, event: event) }
        }
    }

    /// A cleared alarm keeps its row, so that reading its block again does not raise it anew.
    package func mark(_ alarms: [Alarm], as mark: Mark) throws {
        guard !alarms.isEmpty else { return }
        try database.transaction {
            for alarm in alarms { try database.run("UPDATE alarms SET \(mark.column) = 1 WHERE id = ?", alarm.id) }
        }
    }

    /// Stores the alarm unless it is known. One that explains earlier alarms takes their place, with their marks.
    func add(_ alarm: NewAlarm, as event: JSON, on chainID: ChainID) throws {
        let key: String = alarm.deduplicationKey
        let isKnown: Bool? = try database.value(
            "SELECT 1 FROM alarms WHERE chain_id = ? AND address = ? AND cause = ?", chainID, alarm.address, key)
        guard isKnown != true else { return }
        try database.transaction {
            let explained: [UInt64] = try symptoms(of: alarm.address, on: chainID)
                .filter { alarm.explains($0.symptom) }.map(\.id)
            for id in explained {
                try replace(id, by: event, key: id == explained.first ? key : "\(key) \(id)")
            }
            // A nonce and a fall that turn out to be one theft need only one alarm to stand.
            for id in explained.dropFirst() {
                try database.run(
                    "UPDATE alarms SET is_cleared = 1 WHERE id = ? AND NOT (SELECT is_cleared FROM alarms WHERE id = ?)",
                    id, explained.first)
            }
            guard explained.isEmpty else { return }
            try database.run(
                "INSERT OR IGNORE INTO alarms (chain_id, address, cause, event) VALUES (?, ?, ?, ?)", chainID,
                alarm.address, key, event)
        }
    }

    /// Whether there has been an alarm about this nonce, cleared or not.
    func hasRaised(_ nonce: NewAlarm.Symptom, of address: Address, on chainID: ChainID) throws -> Bool {
        let sql: String =
            "SELECT 1 FROM alarms WHERE chain_id = ? AND address = ? AND json_extract(event, ?) = ? LIMIT 1"
        return switch nonce {
        case .nonce(let used): try database.value(sql, chainID, address, "$.nonce", used) == true
        case .safeNonce(let used): try database.value(sql, chainID, address, "$.safeNonce", used) == true
        case .fall: false
        }
    }

    /// Nil if no sync has checked the network yet.
    package func lastCheck(on chainID: ChainID) throws -> AlarmCheck? {
        try database.rows("SELECT block, checked_at FROM alarm_checks WHERE chain_id = ?", chainID) {
            AlarmCheck(block: try $0.next(), time: try $0.next())
        }.first
    }

    /// Adds to an alarm about this nonce that its transaction has turned out to be harmless. Only the person clears it.
    func noteHarmless(_ hash: Hash, at nonce: NewAlarm.Symptom, of address: Address, on chainID: ChainID) throws {
        guard let name = nonce.nonceName else { return }
        for (id, symptom) in try symptoms(of: address, on: chainID) where symptom == nonce {
            guard let event: JSON = try database.value("SELECT event FROM alarms WHERE id = ?", id) else { continue }
            let message: String = try event.required("message")
            let note: String = "A later sync found that \(name) went to \(hash), which is no theft."
            try replace(id, by: event.merging(["hash": hash, "message": "\(message) \(note)"]), key: "harmless \(id)")
        }
    }

    private func replace(_ id: UInt64, by event: JSON, key: String) throws {
        try database.run("UPDATE alarms SET event = ?, cause = ? WHERE id = ?", event, key, id)
    }

    func recordCheck(at block: UInt64, on chainID: ChainID) throws {
        try database.run(
            "INSERT OR REPLACE INTO alarm_checks (chain_id, block, checked_at) VALUES (?, ?, ?)", chainID, block,
            Clock.now)
    }

    private func symptoms(of address: Address, on chainID: ChainID) throws -> [(id: UInt64, symptom: NewAlarm.Symptom)]
    {
        let sql: String = """
            SELECT id, event FROM alarms
            WHERE chain_id = ? AND address = ? AND json_extract(event, '$.hash') IS NULL ORDER BY id
            """
        return try database.rows(sql, chainID, address) { row -> (UInt64, NewAlarm.Symptom)? in
            let id: UInt64 = try row.next()
            return try row.next(NewAlarm.Symptom.init(ofEvent:)).map { (id, $0) }
        }.compactMap { $0 }
    }
}
