import Codecs
import Failures
import Keys
import TestSupport
import Testing

struct SealedBoxTests {
    let content = Bytes("line one\nline two".utf8)

    func open(_ bytes: Bytes, password: String = "pw") throws -> Bytes {
        let box = try SealedBox(parsing: bytes)
        return try box.open(with: box.derivation.derive(from: secret(password)))
    }

    @Test func opensOnlyWithItsPassword() throws {
        let sealed = try SealedBox.seal(content, under: cheapKey())
        #expect(try open(sealed) == content)
        #expect(!String(decoding: sealed, as: UTF8.self).mentions("line one"))
        expectFailure(.wrongPassword) { try open(sealed, password: "other") }
        expectFailure(.vaultDamaged, mentioning: "password is right") { try open(sealed.dropLast()) }
        expectFailure(.wrongKind) { try open(content) }
    }

    @Test func noticesAnyChangedByteAndAnyCut() throws {
        let sealed = try SealedBox.seal(content, under: cheapKey())
        for index in sealed.indices {
            var changed = sealed
            changed[index] ^= 1
            #expect(throws: Failure.self) { try open(changed) }
            #expect(throws: Failure.self) { try open(Bytes(sealed[..<index])) }
        }
    }
}
