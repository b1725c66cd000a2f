import Codecs
import Envelope
import TestSupport
import Testing

@Suite(.needsVectors) struct URVectorTests {
    @Test func crc32() throws {
        for vector in try Vectors.cases("ur/crc32.json") {
            let bytes = try vector.optional("utf8") { Bytes(try String(json: $0).utf8) } ?? vector.bytes("hex")
            #expect(try Zlib.crc32(bytes).bigEndianBytes == vector.bytes("crc32"))
        }
    }

    @Test func bytewords() throws {
        let file = try Vectors.json("ur/bytewords.json")
        let pairs = try (file.required("words") as [String]).map { "\($0.prefix(1))\($0.suffix(1))" }
        #expect(Bytewords.encode(Bytes(0...255)).dropLast(8) == pairs.joined())
        for vector in try Vectors.cases("ur/bytewords.json", under: "cases") {
            #expect(try Bytewords.encode(vector.bytes("hex")) == vector.required("minimal"))
            #expect(try Bytewords.decode(vector.required("minimal") as String) == vector.bytes("hex"))
        }
        for text in try Vectors.cases("ur/bytewords.json", under: "invalid_minimal") {
            expectFailure(.malformed, mentioning: "checksum") { try Bytewords.decode(String(json: text)) }
        }
    }

    @Test func xoshiro() throws {
        for vector in try Vectors.cases("ur/xoshiro.json") {
            var random = try Xoshiro(seed: vector.bytes("seed_hex"))
            let draw: String = try vector.required("draw")
            let values = try vector.ints("values")
            let drawn: [Int] = values.map { _ in
                switch draw {
                case "u64_mod_100": Int(random.next() % 100)
                case "int_1_to_10": 1 + random.below(10)
                default: random.below(256)
                }
            }
            #expect(drawn == values)
        }
    }

    @Test func sampler() throws {
        func draws(_ vector: JSON, weights: [Double]) throws -> [Int] {
            var random = try Xoshiro(seed: vector.bytes("seed_hex"))
            let sampler = AliasSampler(weights: weights)
            return try vector.ints("values").map { _ in sampler.sample(using: &random) }
        }
        let plain: JSON = try Vectors.json("ur/sampler.json").required("sampler")
        #expect(try draws(plain, weights: plain.ints("weights").map(Double.init)) == plain.ints("values"))
        let degrees: JSON = try Vectors.json("ur/sampler.json").required("degrees")
        let weights = try (1...degrees.int("seq_len")).map { 1 / Double($0) }
        #expect(try draws(degrees, weights: weights).map { $0 + 1 } == degrees.ints("values"))
    }

    @Test func shuffle() throws {
        let file = try Vectors.json("ur/shuffle.json")
        for prefix in try Vectors.cases("ur/shuffle.json", under: "prefixes").map([UInt32].init(json:)) {
            var random = try Xoshiro(seed: file.bytes("seed_hex"))
            #expect(try random.pick(prefix.count, from: file.ints("items")) == prefix.map(Int.init))
        }
    }

    @Test func fragments() throws {
        let name = "ur/choose-fragments.json"
        for vector in try Vectors.cases(name, under: "fragment_lengths") {
            let ur = UR(type: "bytes", message: Bytes(repeating: 0, count: try vector.int("message_len")))
            let encoder = try FountainEncoder(ur, largestFragment: vector.int("max_fragment"))
            #expect(try encoder.stream.fragmentSize == vector.int("length"))
        }
        let file = try Vectors.json(name)
        let ur = UR(type: "bytes", message: try file.bytes("message_hex"))
        let chooser = FragmentChooser(for: try FountainEncoder(ur, largestFragment: file.int("max_fragment")).stream)
        for (number, mixed) in zip(UInt32(1)..., try Vectors.cases(name, under: "indexes")) {
            #expect(try chooser.fragments(inPart: number).sorted() == [UInt32](json: mixed).map(Int.init))
        }
    }

    @Test func streams() throws {
        for vector in try Vectors.cases("ur/multipart.json", under: "streams") {
            let ur = UR(type: try vector.required("type"), message: try vector.bytes("cbor_hex"))
            let texts: [String] = try vector.required("frames")
            let frames = try FountainEncoder(ur, largestFragment: vector.int("max_fragment")).frames(count: texts.count)
            #expect(frames.map(\.text) == texts.map { $0.uppercased() })
            #expect(try texts.map(Frame.init(parsing:)) == frames)
        }
    }

    @Test func pairingsGiveTheirKeysOrAreRefused() throws {
        var accepted = 0
        for vector in try Vectors.cases("ur/crypto-hdkey.json") + Vectors.cases("ur/crypto-account.json") {
            let fields: JSON = try vector.required("fields")
            let keys: [JSON] = try fields.optional("keys") ?? [fields]
            let ethereum = try keys.filter { try ($0.optional("path") ?? "").hasPrefix("m/44'/60'") }
            let ur = try vector.ur()
            guard let first = ethereum.first else {
                // One key for Bitcoin's test network is taken, since Ethereum's test networks share its coin type.
                if fields["path"] != .string("m/44'/1'/1'/0/1") {
                    #expect(throws: (any Error).self) { try Envelope(ur: ur) }
                }
                continue
            }
            let pairing = try #require(Envelope(ur: ur).pairings.first)
            #expect(pairing.fingerprint.json == fields["master_fingerprint"] ?? fields["xfp"])
            switch pairing.accounts {
            case .range(let range):
                #expect(try range.xpub.extendedKey.key.compressed == first.bytes("key"))
                #expect(try range.xpub.extendedKey.chainCode.bytes == first.bytes("chain_code"))
                #expect(range.path.json == first["path"])
            case .list(let list):
                #expect(try list.map { $0.key?.compressed } == ethereum.map { try $0.bytes("key") })
                #expect(list.map(\.path.json) == ethereum.map { $0["path"] })
            }
            #expect(try Envelope(json: pairing.json()).pairings == [pairing])
            accepted += 1
        }
        #expect(accepted == 6)
    }

    @Test func keystonesOwnPairingIsWrittenAgainByteForByte() throws {
        let vector = try #require(
            Vectors.cases("ur/crypto-hdkey.json").first { $0["fields"]?["children"] == .string("0/*") })
        #expect(try Envelope(ur: vector.ur()).urs() == [vector.ur()])
    }

    @Test func aPairingGivesThePublishedAddresses() throws {
        let addresses: [String] = try Vectors.json("ur/signing.json").required("account") {
            try $0.required("addresses")
        }
        let pairing = try #require(Envelope(ur: Vectors.cases("ur/crypto-hdkey.json")[0].ur()).pairings.first)
        #expect(try pairing.accounts(at: 0..<10).map(\.address.description) == addresses)
    }

    @Test func aPrivateKeyInAPairingIsRefused() throws {
        let vector = try #require(
            Vectors.cases("ur/crypto-hdkey.json").first { $0["fields"]?["private"] == .bool(true) })
        expectFailure(.badKey, mentioning: "private") { try Envelope(ur: vector.ur()) }
    }
}
