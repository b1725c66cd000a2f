import Accounts
import Alarms
import Codecs
import Database
import Failures
import Terminal

/// When the alarm last looked at some networks. Without that, having no alarm proves nothing.
package struct AlarmCheckReport {
    private let checks: [(network: Network, check: AlarmCheck?)]

    package init(of networks: [Network], in store: Store) throws {
        checks = try networks.map { ($0, try AlarmTable(store).lastCheck(on: $0.chainID)) }
    }

    /// `alarmCheck` is the first network's check, and `alarmChecks` has every network's.
    package var json: JSON {
        let all: [JSON] = checks.map { ["network": $0.name, "lastCheck": $1] }
        return ["alarmCheck": checks.first?.check, "alarmChecks": all]
    }

    package func lines(_ layout: Layout) -> [Line] {
        checks.flatMap { network, check in
            guard let check else {
                return layout.paragraph("The alarm has never looked at \(network.name). Run `sync`.")
            }
            return layout.paragraph(
                "The alarm last looked at \(network.name) \(roughly(seconds: check.ageSeconds)) ago, at block \(check.block)."
            )
        }
    }
}
