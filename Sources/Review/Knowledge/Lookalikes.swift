import Ethereum

/// Addresses by their `ends`.
package struct Lookalikes {
    /// Two different addresses are enough: any address differs from one of them.
    private var byEnds: [UInt32: (first: Address, second: Address?)] = [:]

    package init() {}

    package mutating func insert(_ address: Address) {
        let ends: UInt32 = address.ends
        guard let known = byEnds[ends] else {
            byEnds[ends] = (address, nil)
            return
        }
        if known.second == nil, known.first != address { byEnds[ends] = (known.first, address) }
    }

    /// Another address with the same ends.
    package func twin(of address: Address) -> Address? {
        byEnds[address.ends].flatMap { $0.first == address ? $0.second : $0.first }
    }
}
