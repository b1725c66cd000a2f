import Glibc
import Platform
import TestSupport
import Testing

struct SecretTests {
    @Test func comparesWholeContents() throws {
        let secret = try Secret(copying: [1, 2, 3])
        #expect([[1, 2, 3], [1, 2, 4], [1, 2], []].map { secret.matches($0) } == [true, false, false, false])
        #expect(try secret.part(1..<3).matches([2, 3]))
        #expect(try Secret(capacity: 0).matches([]))
    }

    @Test func neverGrowsPastItsRoom() throws {
        expectFailure(.limit) { try Secret(capacity: 1).append(contentsOf: [1, 2]) }
    }

    @Test func printsNothingOfItself() throws {
        #expect(String(describing: try Secret(copying: "words".utf8)) == "Platform.Secret")
    }

    @Test func readingPastItsEndHitsAGuardPage() async {
        await #expect(processExitsWith: .signal(SIGSEGV)) {
            try Sandbox.enterOffline()
            exit(
                Int32(
                    try Secret(copying: [1]).withBytes { $0.baseAddress?.load(fromByteOffset: 1, as: UInt8.self) } ?? 0)
            )
        }
    }
}
