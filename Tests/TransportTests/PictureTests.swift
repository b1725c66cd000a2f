import Codecs
import Envelope
import Ethereum
import Platform
import TestSupport
import Testing
import Transport

private func codes(in file: Bytes) throws -> [String] {
    var found: [Bytes] = []
    try #require(PictureFormat(of: file)).forEachPicture(in: file) { found += try Scanner().codes(in: $0) }
    return found.map { String(decoding: $0, as: UTF8.self) }
}

func sampleRequest(dataSize: Int) -> Request {
    var random = SeededGenerator(seed: 6)
    let address = Address(constant: "0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAed")
    let transaction = Transaction(
        kind: .legacy, chainID: 1, nonce: 0, call: Call(to: address, data: random.bytes(count: dataSize)), gas: 500_000,
        fees: .init(gasPrice: 1))
    return Request(from: address, payload: .transaction(transaction))
}

@Suite struct PictureTests {
    let envelope = Envelope.requests([sampleRequest(dataSize: 250)])

    @Test(arguments: [FileForm.png, .gif]) func aWrittenCodeIsReadBack(form: FileForm) throws {
        var collector = Collector(wanting: .request)
        for code in try codes(in: form.content(of: envelope, animation: Animation())) { try collector.add(frame: code) }
        #expect(try collector.finish() == [envelope])
    }

    @Test func textOutsideASCIIComesBackUnchanged() throws {
        #expect(try codes(in: PNG.encode(QRCode("café").picture)) == ["café"])
    }

    @Test(arguments: [1, 2, 24]) func modulesOfAnySizeAreRead(scale: Int) throws {
        let code = try QRCode("HELLO")
        let picture = Picture(width: code.size * scale, height: code.size * scale) {
            code.isDark(x: $0 / scale, y: $1 / scale) ? 0 : 255
        }
        #expect(try Scanner().codes(in: picture) == [Bytes("HELLO".utf8)])
    }

    @Test func lightOnDarkIsRead() throws {
        let code = try QRCode("HELLO")
        let picture = Picture(width: code.size * 4, height: code.size * 4) {
            code.isDark(x: $0 / 4, y: $1 / 4) ? 220 : 30
        }
        #expect(try Scanner().codes(in: picture) == [Bytes("HELLO".utf8)])
    }

    @Test(arguments: [FileForm.png, .gif]) func aPictureCutShortIsRefused(form: FileForm) throws {
        let file = try form.content(of: envelope, animation: Animation())
        for size in [4, 12, 30, 200] { expectFailure(.badPicture) { try codes(in: Bytes(file[..<size])) } }
    }

    @Test func aJPEGWithNoPictureIsRefused() {
        expectFailure(.badPicture) { try codes(in: [0xff, 0xd8, 0xff, 0xd9]) }
    }

    @Test func aClaimedSizeIsCheckedBeforeItIsAllocated() throws {
        let gif = Bytes("GIF89a".utf8) + [0xff, 0xff, 0xff, 0xff, 0, 0, 0, 0x3b]
        let header =
            Bytes("IHDR".utf8) + UInt32(20_000).bigEndianBytes + UInt32(20_000).bigEndianBytes + [8, 0, 0, 0, 0]
        var png = try PNG.encode(QRCode("HELLO").picture)
        png.replaceSubrange(12..<33, with: header + Zlib.crc32(header).bigEndianBytes)
        let jpeg = try #require(Hex.decode("ffd8ffc0000b084e204e2001011100ffda0008010100003f00"))
        for file in [gif, png, jpeg] { expectFailure(.limit, mentioning: "100 megapixels") { try codes(in: file) } }
    }

    @Test func whatOneCodeCannotHoldAsksForAnAnimation() {
        expectFailure(.usage, mentioning: ".gif") {
            try FileForm.png.content(of: .requests([sampleRequest(dataSize: 3000)]), animation: Animation())
        }
    }
}

@Suite struct VideoTests {
    private func pictures(header: String, frames: Bytes = []) throws -> [Picture] {
        try withTemporaryFolder { folder in
            let file = try Descriptor(reading: folder.write("YUV4MPEG2 \(header)\n".utf8 + frames, to: "video"))
            var pictures: [Picture] = []
            try Y4M.forEachPicture(in: file, after: []) { pictures.append($0) }
            return pictures
        }
    }

    @Test(arguments: [
        ("", 12), ("Cmono", 0), ("C420mpeg2", 12), ("C411", 12), ("C422", 18), ("C444", 30), ("C444alpha", 45),
    ])
    func everyLayoutGivesItsBrightness(layout: String, colourBytes: Int) throws {
        let frame = "FRAME Ip\n".utf8 + Bytes(0..<15) + Bytes(repeating: 128, count: colourBytes)
        let expected = Picture(width: 5, height: 3) { UInt8(5 * $1 + $0) }
        let read = try pictures(
            header: "W5 H3 F30:1 \(layout) XCOLORRANGE=FULL", frames: frame + frame + frame.prefix(12))
        #expect(read == [expected, expected])
    }

    @Test func aBadHeaderIsRefused() {
        for header in ["", "W5", "W0 H3", "W-5 H3"] { expectFailure(.badPicture) { try pictures(header: header) } }
        expectFailure(.limit) { try pictures(header: "W4000000000 H4000000000") }
        expectFailure(.unsupported, mentioning: "8 bits") { try pictures(header: "W5 H3 C420p10") }
        expectFailure(.badPicture) { try pictures(header: "W5 H3", frames: Bytes("noise\n".utf8)) }
    }
}
