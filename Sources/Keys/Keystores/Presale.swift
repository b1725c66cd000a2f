import Codecs
import Ethereum
import Failures
import Platform

/// A wallet from the 2014 ether sale. It has no MAC, so only its address can confirm a password.
struct Presale: Sendable {
    let address: Address
    private let iv: Bytes
    private let ciphertext: Bytes

    init(json: JSON) throws {
        address = try json.required("ethaddr") { try Address(bytes: $0.bareHex()) }
        let seed: Bytes = try json.required("encseed") { try $0.bareHex() }
        try Limit.secretBytes.check(seed.count)
        guard seed.count > AES.blockSize, seed.count.isMultiple(of: AES.blockSize) else {
            throw Failure.malformed("encseed is not an IV and whole AES blocks")
        }
        iv = Bytes(seed[..<AES.blockSize])
        ciphertext = Bytes(seed[AES.blockSize...])
    }

    /// Returns nil if the password is wrong.
    func key(password: Secret) throws -> PrivateKey? {
        let cipherKey: Secret = try password.pbkdf2(.sha256, salt: password, rounds: 2000, count: AES.cbc128.keySize)
        guard let seed = try AES.cbc128.decrypt(ciphertext, key: cipherKey, iv: iv) else { return nil }
        let key = try PrivateKey(seed.keccak())
        return key.address == address ? key : nil
    }
}
