import Envelope
import Terminal
import TestSupport
import Testing
import Transport

@Suite struct TerminalCodeTests {
    @Test(arguments: [(80, 24), (120, 40), (50, 60), (300, 100)], [0, 5000])
    func everyFrameFitsTheWindowAtOneSize(size: (Int, Int), dataSize: Int) throws {
        let window = WindowSize(columns: size.0, rows: size.1)
        let ur = try Envelope.requests([sampleRequest(dataSize: dataSize)]).urs()[0]
        let (encoder, version) = try TerminalCode.encoder(for: ur, fitting: window, largestFragment: 200)
        #expect(encoder.stream.fragmentSize <= 200)
        for number: UInt32 in [1, 24, 256, 9999, 65_534] {
            let code = try QRCode(encoder.frame(number).text, version: version)
            #expect(code.version == version)
            #expect(code.size <= window.columns)
            #expect(code.blocks.count { $0 == "\n" } < window.rows)
        }
    }

    @Test func aWindowThatIsTooSmallIsNamed() throws {
        let ur = try Envelope.requests([sampleRequest(dataSize: 0)]).urs()[0]
        expectFailure(.usage, mentioning: "40 by 12") {
            try TerminalCode.encoder(for: ur, fitting: WindowSize(columns: 40, rows: 12), largestFragment: 200)
        }
    }
}
