import Codecs
import Ethereum
import Platform

/// Something left a watched address, or its key was used, with no draft of ours behind it.
package struct Alarm: Sendable, JSONConvertible {
    enum Kind: String {
        case nonceUsed = "nonce-used"
        case tokenSent = "token-sent"
        case tokenApproved = "token-approved"
        case delegation
        case coinSent = "coin-sent"
    }

    /// How far the news of an alarm has come.
    package enum Mark: String {
        /// A sync has shown it.
        case reported = "is_reported"
        /// The person's command has taken it.
        case delivered = "is_delivered"
        case cleared = "is_cleared"
    }

    package let id: UInt64
    package let message: String
    package let json: JSON
}

extension Store {
    /// Those that stand, oldest first.
    package func alarms(without mark: Alarm.Mark = .cleared, on chainID: UInt64? = nil) throws -> [Alarm] {
        let sql: String = """
            SELECT id, event FROM alarms
            WHERE NOT is_cleared AND NOT \(mark.rawValue) AND chain_id = coalesce(?, chain_id) ORDER BY id
            """
        return try database.rows(sql, chainID) { row in
            let id: UInt64 = try row.next()
            return try row.next { (event: JSON) in
                Alarm(id: id, message: try event.required("message"), json: (["id": id] as JSON).merging(event))
            }
        }
    }

    /// A cleared alarm keeps its row, so that reading its block again does not raise it anew.
    package func mark(_ alarms: [Alarm], as mark: Alarm.Mark) throws {
        try database.transaction {
            for alarm in alarms { try database.run("UPDATE alarms SET \(mark.rawValue) = 1 WHERE id = ?", alarm.id) }
        }
    }

    /// Hands the command each alarm that it has not taken yet. Returns how many it failed to take.
    package func deliverAlarms(on chainID: UInt64, to command: ShellCommand) throws -> Int {
        try alarms(without: .delivered, on: chainID).count { alarm in
            guard try command.succeeds(reading: alarm.json.compact + [0x0a], withinSeconds: 60) else { return true }
            try mark([alarm], as: .delivered)
            return false
        }
    }
}

/// An alarm before it is stored.
struct Incident {
    let kind: Alarm.Kind
    let address: Address
    /// Completes a sentence that starts with the wallet's name.
    let deed: String
    var details: JSON = [:]
    /// What makes it the same incident when it is met again, in whatever block.
    var cause: String
}

extension Books {
    func hasAlarm(of address: Address, cause: String) throws -> Bool {
        try database.value(
            "SELECT 1 FROM alarms WHERE chain_id = ? AND address = ? AND cause = ?", chainID, address, cause) == true
    }

    func raise(_ incident: Incident, block: UInt64, time: UInt64, hash: Hash?) throws {
        let account: Account? = try store.accounts(at: incident.address).first
        let place: String = hash.map { "in transaction \($0)" } ?? "by block \(block)"
        let event: JSON = [
            "kind": incident.kind.rawValue, "network": network.name, "chainId": chainID, "wallet": account?.wallet,
            "address": incident.address, "block": block, "time": Timestamp.text(time), "hash": hash,
            "message": "\(account?.label ?? incident.address.description) \(incident.deed) on \(network.name), "
                + "\(place), with no draft of ours behind it.",
        ]
        try database.run(
            "INSERT OR IGNORE INTO alarms (chain_id, address, cause, event) VALUES (?, ?, ?, ?)", chainID,
            incident.address, incident.cause, event.merging(incident.details))
    }
}
