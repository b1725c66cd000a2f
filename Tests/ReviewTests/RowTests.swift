import Codecs
import Envelope
import Ethereum
import Failures
import Platform
import TestSupport
import Testing

@testable import Review

/// `Tests/EndToEnd/protocols` encodes these samples with eth-abi, and checks what their reviews say.
struct RowTests {
    static func samples() throws -> [Payload] {
        try Files.names(in: "\(Repository.root)/Tests/Rows").sorted().flatMap { name in
            try Repository.read("Tests/Rows/\(name)").split(separator: 0x0a).map { line -> Payload in
                let json = try JSON(parsing: Bytes(line))
                return json["types"] == nil ? .transaction(try Transaction(json: json)) : try Payload(typedData: json)
            }
        }
    }

    static func calls() throws -> [Call] { try samples().compactMap(\.transaction?.call) }

    @Test func everyFunctionHasASample() throws {
        let calls = try Self.calls()
        for owner in KnownProtocol.all {
            let own = calls.filter { owner.scope != .nowhereElse || owner.isDeployed(at: $0.to ?? .zero, on: 1) }
            for row in owner.calls {
                let selector = try ABIFunction(parsing: row.declaration).selector
                #expect(own.contains { $0.data.contains(selector) }, "\(row.declaration)")
            }
        }
    }

    @Test func everyMessageTypeHasASample() throws {
        let types = try Self.samples().compactMap { payload -> String? in
            if case .typedData(let data) = payload { data.encodedType.split(separator: "[2]").joined() } else { nil }
        }
        for row in KnownProtocol.all.flatMap(\.messages) { #expect(types.contains(row.declaration)) }
    }

    @Test func everyCommandHasASample() throws {
        func names(_ roles: [Role]) -> [String] {
            roles.flatMap { role -> [String] in
                guard case .commands(_, _, let table) = role else { return [] }
                return table.values.joined().flatMap { [String($0.declaration.prefix { $0 != "(" })] + names($0.roles) }
            }
        }
        let routed = try Self.calls().filter { KnownProtocol.universalRouter2.isDeployed(at: $0.to ?? .zero, on: 1) }
        let shown = Set(try routed.flatMap { try review($0).lines.map(\.value) })
        let commands = names(KnownProtocol.all.flatMap(\.calls).flatMap(\.roles))
        #expect(commands.count > 20)
        #expect(commands.filter { !shown.contains($0) } == [])
    }

    @Test func noTwoContractsShareAnAddressOnAChain() {
        for (address, deployments) in Deployment.all {
            let chains = deployments.flatMap { $0.chains ?? [0] }
            #expect(chains.distinct == chains, "\(address)")
        }
    }

    @Test func theManualListsTheBuiltInAddresses() throws {
        let page = String(decoding: try Repository.read("docs/reference/addresses.md"), as: UTF8.self)
        let rows = KnownProtocol.all.flatMap(\.deployments).map { deployment in
            let chains = deployment.chains?.map { "\($0.value)" }.joined(separator: ", ") ?? "all"
            return
                "| \(deployment.name) | `\(deployment.address)` | \(chains) | \(deployment.isSpender ? "yes" : "no") |"
        }
        #expect(page.split(separator: "\n").filter { $0.contains("`0x") }.map(String.init).sorted() == rows.sorted())
    }

    /// A word's last byte is the one most likely to leave it well-formed.
    @Test func aChangedWordChangesTheReviewAndNeverBreaksIt() throws {
        var generator = SeededGenerator(seed: 7)
        for call in try Self.calls() where call.data.count > 4 {
            let original = try PropertyTests().masked { .transaction(transaction(call)) }
            for _ in 0..<3 {
                var changed = call
                let index = min(3 + 32 * generator.int(in: 1...1 + call.data.count / 32), call.data.count - 1)
                changed.data[index] ^= 1 << UInt8(generator.int(in: 0...7))
                let text = try PropertyTests().masked { .transaction(transaction(changed)) }
                #expect(text != nil && text != original, "byte \(index) of\n\(original ?? "")")
            }
        }
    }

    @Test func extremeWordsAreAlwaysReviewed() throws {
        var generator = SeededGenerator(seed: 8)
        let extremes: [UInt256] = [0, 1, 2, .max, UInt256(high: 1 << 127, low: 0), UInt256(high: 0, low: .max)]
        for call in try Self.calls() where call.data.count >= 36 {
            for _ in 0..<3 {
                var changed = call
                let start = 4 + 32 * generator.int(in: 0...(call.data.count - 36) / 32)
                changed.data.replaceSubrange(start..<start + 32, with: extremes[generator.int(in: 0...5)].word)
                #expect(try review(changed).value("Calldata Digest") == "\(changed.calldataDigest)")
            }
        }
    }

    @Test func coinSentWithACallIsCountedOnce() throws {
        for var call in try Self.calls() where call.data.count > 4 {
            call.value = 0
            let before = try review(call).coinPaid
            call.value = 77
            #expect(try review(call).coinPaid == before.plus(77), "\(call.data.prefixedHex)")
        }
    }
}

extension Review {
    fileprivate var coinPaid: UInt256 {
        outflows.filter { $0.asset.id == .coin }.reduce(0) { $0.plusOrMax($1.amount) }
    }
}
