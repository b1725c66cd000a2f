import Codecs
import Ethereum
import Failures
import Platform

// Envelopes travel in files as JSON, or as transactions in hex.
extension Envelope {
    package func json() throws -> JSON {
        if let pairing = pairings.first { return try pairing.json() }
        if let card = safeCards.first { return card.json }
        return head.merging([listKey: kind == .request ? requests.json : responses.json])
    }

    /// Gives the same bytes as `json().pretty`, on all cores and without a tree of the whole.
    package func prettyJSON() throws -> Bytes {
        guard kind == .request || kind == .response else { return try json().pretty }
        let runs: [Bytes] = kind == .request ? Self.prettyRuns(of: requests) : Self.prettyRuns(of: responses)
        return try head.pretty(adding: listKey, runs: runs)
    }

    private var head: JSON {
        ["format": kind == .request ? Self.requestFormat : Self.responseFormat, "version": Self.version]
    }

    private var listKey: String { kind == .request ? "requests" : "responses" }

    private static func prettyRuns(of items: [some JSONConvertible & Sendable]) -> [Bytes] {
        Parallel.mapChunks(of: items) { JSON.prettyElements($0.lazy.map { $0.json }) }
    }

    /// Whatever is not a sound list of requests is read whole, which also gives each fault its proper message.
    init(json text: Bytes) throws {
        if let requests = try? Self.requests(outlinedIn: text) {
            self = .requests(requests)
        } else {
            try self.init(json: JSON(parsing: text))
        }
    }

    package init(json: JSON) throws {
        guard json["format"] != nil else {
            self = .requests([try Request(bare: json)])
            return
        }
        switch try json.required("format", String.init(json:)) {
        case Self.requestFormat: self = .requests(try Self.list("requests", of: Self.requestFormat, in: json))
        case Self.responseFormat: self = .responses(try Self.list("responses", of: Self.responseFormat, in: json))
        case Pairing.format: self = .pairing(try Pairing(json: json))
        case SafeCard.format: self = .safeCard(try SafeCard(json: json))
        case let other:
            if let known = KnownFile(json: json) { throw known.failure }
            throw Failure(
                .wrongKind, "the format \(other.quoted) is not a request, response or pairing", next: "Check the file")
        }
    }

    private static func requests(outlinedIn text: Bytes) throws -> [Request]? {
        let outline = try JSONOutline(parsing: text, arrayAt: "requests")
        guard outline.rest["format"] == .string(requestFormat) else { return nil }
        try checkHead(of: outline.rest, listing: "requests", of: requestFormat)
        try checkCount(outline.indices.count)
        return try Parallel.map(outline.indices) { try Request(json: outline.element(at: $0)) }
    }

    private static func checkHead(of json: JSON, listing key: String, of format: String) throws {
        try json.requireVersion(version, of: format)
        try json.refuseKeys(otherThan: ["format", "version", key])
    }

    private static func list<Item: JSONReadable & Sendable>(_ key: String, of format: String, in json: JSON) throws
        -> [Item]
    {
        try checkHead(of: json, listing: key, of: format)
        return try json.required(key) { list in
            guard case .array(let items) = list else { return try [Item](json: list) }
            try checkCount(items.count)
            return try Parallel.map(items.indices) { index in
                try withContext("item \(index + 1)") { try Item(json: items[index]) }
            }
        }
    }

    /// Returns raw transactions, one to a line, as any node or explorer takes them.
    package func hexLines() throws -> [String] {
        let signed: [SignedTransaction] = responses.compactMap(\.signed)
        guard kind == .response, signed.count == responses.count else {
            throw Failure(
                .usage, "only signed transactions can be written as .hex", next: "Use .json, .ur, .png or .gif")
        }
        return try Self.firstAtEachNonce(of: signed).map(\.raw.prefixedHex)
    }

    /// Keeps only the first transaction at each nonce, so that pasting the whole file into an explorer cannot replace a
    /// payment with its fee bump or its cancel.
    private static func firstAtEachNonce(of signed: [SignedTransaction]) throws -> [SignedTransaction] {
        struct Place: Hashable {
            let chainID: ChainID?
            let nonce: UInt64
        }
        let places: [Place] = signed.map { Place(chainID: $0.transaction.chainID, nonce: $0.transaction.nonce) }
        let counts: [Place: Int] = places.reduce(into: [:]) { $0[$1, default: 0] += 1 }
        var senders: [Place: Set<Address>] = [:]
        // Recovering a sender is slow, so it is done only where a nonce is shared.
        return try zip(signed, places).filter { transaction, place in
            try counts[place] == 1
                || senders[place, default: []].insert(VerifiedTransaction(transaction).sender).inserted
        }.map(\.0)
    }

    /// Reads one line that is not JSON or a UR: a transaction in hex, an address or an xpub.
    package init(line: String) throws {
        if let bytes = Hex.decode(prefixedOrNot: line), bytes.count != 20 {
            try self.init(transaction: bytes)
        } else if let pairing = try Pairing(typed: line) {
            self = .pairing(pairing)
        } else {
            let content: String = PaymentLink.looksLike(line) ? "a payment link, not" : "not"
            throw Failure(
                .wrongKind, "this is \(content) a request, response or pairing",
                next: "Give JSON, hex, UR text, or a PNG, JPEG or GIF of the code")
        }
    }

    private init(transaction bytes: Bytes) throws {
        guard try Transaction.isSigned(bytes) else {
            self = .requests([Request(from: nil, payload: .transaction(try Transaction(unsignedBytes: bytes)))])
            return
        }
        let signed = try SignedTransaction(raw: bytes)
        self = .responses([Response(target: .unnamed, signature: signed.signature, signed: signed)])
    }
}
