import Codecs
import Ethereum

/// Finds the addresses in values to which nothing gives a role. Bridges and stakers write them as bytes, numbers or
/// text.
struct OpenAddresses {
    private static let recipientEndings: [String] = [
        "recipient", "receiver", "receiverata", "beneficiary", "destination", "address",
    ]

    private(set) var found: [(name: String, address: Address)] = []
    /// These values are named like a recipient, and hold something other than an address, such as another chain's.
    private(set) var unresolvedNames: [String] = []

    init(in data: DecodedValue, except settled: Set<String>) { search(data, named: "", except: settled) }

    private mutating func search(_ datum: DecodedValue, named name: String, except settled: Set<String>) {
        if let atom = datum.atom, !settled.contains(name) { note(atom, named: name) }
        for element in datum.elements ?? [] { search(element, named: name, except: settled) }
        for member in datum.members { search(member.value, named: member.name, except: settled) }
    }

    private mutating func note(_ atom: ABIValue, named name: String) {
        switch atom {
        case .address(let address): found.append((name, address))
        case .bytes(let bytes) where Self.ends(name, in: ["credential", "cred"]):
            resolve(credentials: bytes, named: name)
        case .bytes(let bytes) where Self.namesRecipient(name): resolve(bytes, named: name)
        case .bytes(let bytes):
            // A small number, such as an id or a salt, has the same padding.
            if let address = Self.address(in: bytes), address.bytes.prefix(8).contains(where: { $0 != 0 }) {
                found.append((name, address))
            }
        case .uint(let number) where !number.fits(bits: 96) && Self.namesRecipient(name):
            resolve(number.word, named: name)
        case .string(let text) where !text.isEmpty && Self.namesRecipient(name):
            if text.count == 42, text.starts(with: "0x".utf8), let address = DecodedValue.atom(atom).asAddress {
                found.append((name, address))
            } else {
                unresolvedNames.append(name)
            }
        default: break
        }
    }

    private mutating func resolve(_ bytes: Bytes, named name: String) {
        guard bytes.contains(where: { $0 != 0 }) else { return }
        guard let address = Self.address(in: bytes) else { return unresolvedNames.append(name) }
        found.append((name, address))
    }

    /// A batch of deposits joins its credentials, a word each. Those that start with 0 hold a key's hash, even if it
    /// looks like an address.
    private mutating func resolve(credentials: Bytes, named name: String) {
        for start in stride(from: 0, to: credentials.count, by: 32) {
            let word = Bytes(credentials[start...].prefix(32))
            guard word.count == 32, word[0] != 0 else { return unresolvedNames.append(name) }
            resolve(word, named: name)
        }
    }

    /// An address stands alone, or ends a word that is padded with zeros. Withdrawal credentials start with 1 or 2.
    private static func address(in bytes: Bytes) -> Address? {
        let isPadded: Bool = bytes.count == 32 && bytes[0] <= 2 && bytes[1..<12].allSatisfy { $0 == 0 }
        return bytes.count == 20 || isPadded ? DecodedValue.atom(.bytes(bytes)).asAddress : nil
    }

    /// The end of a name says what it is: `destinationAddress` is a recipient, and `destinationChain` is none.
    private static func namesRecipient(_ name: String) -> Bool {
        name.trimmingPrefix("_") == "to" || ends(name, in: recipientEndings)
    }

    private static func ends(_ name: String, in endings: [String]) -> Bool {
        let letters: String = name.suffix(32).lowercased().filter(\.isLetter)
        return endings.contains { letters.hasSuffix($0) || letters.hasSuffix($0 + "s") }
    }
}
