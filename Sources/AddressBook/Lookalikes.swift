import Ethereum

/// Indexes addresses by their first and last four digits, which an address-poisoning attack imitates.
package struct Lookalikes {
    /// Two addresses for each key are enough: any address differs from one of the two.
    private struct Pair {
        let first: Address
        private(set) var second: Address?

        mutating func add(_ address: Address) {
            if second == nil, address != first { second = address }
        }
    }

    private var byEnds: [UInt32: Pair]

    package init(minimumCapacity: Int = 0) { byEnds = Dictionary(minimumCapacity: minimumCapacity) }

    package mutating func insert(_ address: Address) {
        byEnds[address.lookalikeKey, default: Pair(first: address)].add(address)
    }

    /// Returns a different address with the same first and last digits.
    package func twin(of address: Address) -> Address? {
        byEnds[address.lookalikeKey].flatMap { $0.first == address ? $0.second : $0.first }
    }
}
