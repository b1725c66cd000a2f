import Codecs
import Envelope
import Ethereum
import Failures
import Platform
import Review
import Screens
import Terminal
import TestSupport
import Testing

@testable import AddressBook

struct ScreenTests {
    static let folder = "Tests/Golden"
    let knowledge = ReviewContext(
        contacts: [Contact(name: "Alice", address: Address(constant: "0x70997970C51812dc3A010C7d01b50e0d17dc79C8"))],
        ownAddresses: [Address(constant: "0xf39Fd6e51aad88F6F4ce6aB8827279cffFb92266"): "cold"])

    func requests(_ name: String) throws -> [Request] {
        try Envelope(json: JSON(parsing: Repository.read("\(Self.folder)/\(name).json"))).requests
    }

    func screen(_ requests: [Request], width: Int = 80, detailed: Bool = false) throws -> [String] {
        try BatchReview(requests, knowing: knowledge).screen(in: Layout(width: width), detailed: detailed).map(\.text)
    }

    /// To accept a change, run with UPDATE_GOLDEN=1 and read the difference.
    @Test(arguments: ["payment", "ladder", "batch", "approval", "safe", "sign-in"])
    func matchesItsGoldenFile(name: String) throws {
        let lines = try screen(requests(name), detailed: name == "batch")
        let text = lines.map { $0 + "\n" }.joined()
        if Environment.value("UPDATE_GOLDEN") != nil {
            try Files.write(
                Bytes(text.utf8), to: "\(Repository.root)/\(Self.folder)/\(name).txt", access: .owner, replacing: true)
        }
        #expect(text == String(decoding: try Repository.read("\(Self.folder)/\(name).txt"), as: UTF8.self))
        #expect(lines.allSatisfy { $0.count <= 80 })
    }

    @Test func theShortFormHasEveryFindingOfTheLongOne() throws {
        let short: [String] = try screen(requests("batch"))
        let findings: [String] = try screen(requests("batch"), detailed: true).filter {
            $0.hasPrefix("DANGER") || $0.hasPrefix("Warning")
        }
        #expect(findings.count == 3 && findings.allSatisfy(short.contains))
    }

    @Test(arguments: [false, true]) func everySignedByteOfABatchShows(detailed: Bool) throws {
        let batch = Array(try requests("batch").prefix(2)) + (try requests("ladder"))
        let original = try screen(batch, detailed: detailed)
        var generator = SeededGenerator(seed: 6)
        var reviewed = 0
        for (place, request) in batch.enumerated() {
            for index in request.payload.bytes.indices {
                var bytes = request.payload.bytes
                bytes[index] ^= 1 << UInt8(generator.int(in: 0...7))
                var changed = batch
                do {
                    changed[place] = Request(
                        from: request.from, payload: try Payload(.transaction, bytes: bytes), claims: request.claims)
                } catch is Failure {
                    continue
                }
                #expect(try screen(changed, detailed: detailed) != original, "byte \(index) of request \(place)")
                reviewed += 1
            }
        }
        #expect(reviewed > 200)
    }

    @Test func outsideTextNeitherControlsTheTerminalNorStartsALine() throws {
        let pieces = [
            "\u{1b}[2J", "\r", "\n", "\u{202e}", "\u{200b}", "\u{9b}", "\u{2028}", "\u{7}", "\t", " ", "        ", "é",
            "FORGED",
        ]
        var generator = SeededGenerator(seed: 7)
        let payment = try requests("payment")[0]
        for _ in 0..<30 {
            let text = (0..<generator.int(in: 1...40)).map { _ in pieces[generator.int(in: 0...pieces.count - 1)] }
                .joined()
            let claims = Claims(
                memo: text, reference: text, origin: text, title: text, token: Denomination(symbol: text, decimals: 1),
                payout: PayoutClaims(name: text))
            let name = String(text.unicodeScalars.prefix(30))
            let payloads = [
                payment.payload, .personalMessage(Bytes(text.utf8)),
                try Payload(typedData: .array([["type": "string", "name": text, "value": text]])),
                try Payload(typedData: [
                    "types": ["M": [["name": name, "type": "string"] as JSON]] as JSON, "primaryType": "M",
                    "domain": ["name": text] as JSON,
                    "message": [name: text] as JSON,
                ]),
            ]
            let requests = payloads.map { Request(from: payment.from, payload: $0, claims: claims) }
            let payroll = try self.requests("batch").map { Request(from: $0.from, payload: $0.payload, claims: claims) }
            for line in try requests.flatMap({ try screen([$0]) }) + screen(requests) + screen(payroll) {
                #expect(line.unicodeScalars.allSatisfy { $0.isSafeToShow })
                #expect(line.count <= 80 && !line.hasPrefix("FORGED"), "\(line)")
            }
        }
    }

    @Test func anAddressStaysWholeInANarrowWindow() throws {
        for name in ["payment", "batch"] {
            let lines = try screen(requests(name), width: 50)
            #expect(lines.allSatisfy { $0.count <= 50 })
            #expect(lines.contains { $0.mentions("0x70997970C51812dc3A010C7d01b50e0d17dc79C8") })
        }
    }
}
