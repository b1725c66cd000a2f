import Codecs
import Database
import Platform

/// What the bridge and its extension must agree on, from one run to the next.
package struct BridgeSettings: StoreClient {
    package let store: Store

    package init(_ store: Store) { self.store = store }

    private static let keySetting: String = "extension-key"
    private static let portSetting: String = "bridge-port"

    /// Only a holder of this key is believed about which site it speaks for.
    package func extensionKey() throws -> String {
        if let key = try store.setting(Self.keySetting) { return key }
        let fresh: String = try Random.bytes(count: 32).hex
        try database.run("INSERT OR IGNORE INTO settings (name, value) VALUES (?, ?)", Self.keySetting, fresh)
        return try store.setting(Self.keySetting) ?? fresh
    }

    package func lastBridgePort() throws -> UInt16? { try store.setting(Self.portSetting).flatMap { UInt16($0) } }
    package func noteBridgePort(_ port: UInt16) throws { try store.set(Self.portSetting, to: String(port)) }
}
