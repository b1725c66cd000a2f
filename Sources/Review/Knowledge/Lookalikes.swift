import Ethereum

/// Addresses by their first and last four digits, which is all that most people compare and all that a forger matches.
struct Lookalikes {
    /// Two different addresses are enough: any address differs from one of them.
    private var byEnds: [UInt32: (first: Address, second: Address?)] = [:]

    mutating func insert(_ address: Address) {
        let ends: UInt32 = address.ends
        guard let known = byEnds[ends] else {
            byEnds[ends] = (address, nil)
            return
        }
        if known.second == nil, known.first != address { byEnds[ends] = (known.first, address) }
    }

    /// Another address with the same ends.
    func twin(of address: Address) -> Address? {
        byEnds[address.ends].flatMap { $0.first == address ? $0.second : $0.first }
    }
}

extension Address {
    var ends: UInt32 { UInt32(bytes[0]) << 24 | UInt32(bytes[1]) << 16 | UInt32(bytes[18]) << 8 | UInt32(bytes[19]) }
}
