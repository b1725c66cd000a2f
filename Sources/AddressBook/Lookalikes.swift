import Ethereum

/// Indexes addresses by their first and last four digits, which an address-poisoning attack imitates.
package struct Lookalikes {
    /// Two addresses for each key are enough: any address differs from one of the two.
    private var byEnds: [UInt32: (first: Address, second: Address?)]

    package init(minimumCapacity: Int = 0) { byEnds = Dictionary(minimumCapacity: minimumCapacity) }

    package mutating func insert(_ address: Address) {
        let ends: UInt32 = address.lookalikeKey
        guard let known = byEnds[ends] else {
            byEnds[ends] = (address, nil)
            return
        }
        if known.second == nil, known.first != address { byEnds[ends] = (known.first, address) }
    }

    /// Returns a different address with the same first and last digits.
    package func twin(of address: Address) -> Address? {
        byEnds[address.lookalikeKey].flatMap { $0.first == address ? $0.second : $0.first }
    }
}
