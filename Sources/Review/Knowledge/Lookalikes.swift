import Ethereum

/// Addresses by their `ends`.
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
