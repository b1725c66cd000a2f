import Codecs
import Envelope
import Ethereum
import Vault

/// JSON itself, and then as each kind of file that is JSON.
func fuzzJSON(_ input: Bytes) throws {
    try refusable { try fuzzOutline(input) }
    let json = try JSON(parsing: TextFile.utf8(from: input))
    try require("written JSON reads back") {
        try [json.compact, json.pretty].allSatisfy { try JSON(parsing: $0).compact == json.compact }
    }
    try refusable { try TokenList(json: json) }
    try refusable { try Policy(written: json, tokens: []) }
    try refusable { try fuzzSafeFile(json) }
    let envelope = try Envelope(json: json)
    try review(envelope.requests)
    guard json["format"] != nil else { return }
    try require("an envelope reads back from its JSON") { try Envelope(json: envelope.json()) == envelope }
    try require("an envelope has one pretty form") { try envelope.prettyJSON() == envelope.json().pretty }
}

private func fuzzOutline(_ input: Bytes) throws {
    let outline = try JSONOutline(parsing: input, arrayAt: "requests")
    let elements: [JSON] = try outline.indices.map(outline.element)
    try require("an outline reads only what the whole parser reads") {
        let whole = try JSON(parsing: input)
        return elements.isEmpty ? whole == outline.rest : whole["requests"] == .array(elements)
    }
}

func fuzzCBOR(_ input: Bytes) throws {
    var reader = CBORReader(input + [0xf6])
    try refusable { try reader.skip(1) }
    let item = try CBOR(parsing: input)
    try require("skipping ends where reading does") { try reader.item() == .null }
    try require("CBOR is written in its shortest form") { item.encoded.count <= input.count }
    try require("written CBOR reads back") { try CBOR(parsing: item.encoded).encoded == item.encoded }
}

/// The input is a text file as it stands. So that checksums hide nothing, it is also `TYPE/` and then CBOR: a whole
/// message, or an array of parts.
func fuzzUR(_ input: Bytes) throws {
    for kind in [Envelope.Kind.request, .response, .pairing, .safeCard] {
        var collector = Collector(wanting: kind)
        try refusable {
            try collector.add(document: input)
            return try collector.finish()
        }
    }
    guard let slash = input.firstIndex(of: UInt8(ascii: "/")) else { return }
    let ur = UR(type: String(decoding: input[..<slash], as: UTF8.self), message: Bytes(input[(slash + 1)...]))
    guard let kind = Envelope.kind(ofURType: ur.type) else { return }
    try refusable { try collect(parts: ur.cbor().items(), type: ur.type, wanting: kind) }
    let envelope = try Envelope(ur: ur)
    try review(envelope.requests)
    try refusable { try envelope.json() }
    guard kind == .request else { return }
    try require("requests come through a stream that is joined late") {
        try sendLate(envelope).map(\.signingHash) == envelope.requests.map(\.signingHash)
    }
}

private func collect(parts: [CBOR], type: String, wanting kind: Envelope.Kind) throws -> [Envelope] {
    var collector = Collector(wanting: kind)
    for part in parts {
        let numbers: [String] = try part.items().prefix(2).map { String(try $0.unsigned() as UInt64) }
        try collector.add(frame: "ur:\(type)/\(numbers.joined(separator: "-"))/\(Bytewords.encode(part.encoded))")
    }
    return try collector.finish()
}

private func sendLate(_ envelope: Envelope) throws -> [Request] {
    var collector = Collector(wanting: .request)
    for (index, ur) in try envelope.urs().enumerated() {
        let encoder = try FountainEncoder(ur, largestFragment: ur.message.count / 4 + 1)
        for number: UInt32 in 3...200 where collector.envelopes.count == index {
            try collector.add(frame: encoder.frame(number).text)
        }
    }
    return try collector.finish().flatMap(\.requests)
}
