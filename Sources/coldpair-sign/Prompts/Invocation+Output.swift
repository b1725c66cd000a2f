import Envelope
import Platform
import Terminal
import Transport
import Vault

// Every file that the signer writes for a person is checked here, before anything is unlocked or made.
extension Invocation {
    func checkOutput(_ path: String) throws {
        try signerHome().checkOutput(path)
        try Files.checkWritable(path, replacing: has(.force))
    }

    func outbox(for kind: Envelope.Kind) throws -> Outbox {
        if let path = value(.out) { try signerHome().checkOutput(path) }
        return try Outbox(for: kind, self)
    }
}
