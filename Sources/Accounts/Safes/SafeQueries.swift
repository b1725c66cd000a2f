import Codecs
import Ethereum
import Node

/// Where every version of Safe keeps its state.
package enum SafeStorage {
    static let singleton = Hash(word: 0)
    static let threshold = Hash(word: 4)
    package static let nonce = Hash(word: 5)
    static let transactionGuard = Hash(keccak: "guard_manager.guard.address")
    static let moduleGuard = Hash(keccak: "module_manager.module_guard.address")
    static let fallbackHandler = Hash(keccak: "fallback_manager.handler.address")
    static let fixedSlots: [Hash] = [singleton, threshold, nonce, transactionGuard, moduleGuard, fallbackHandler]

    /// A list is a mapping from each entry to the next. The raw value is the mapping's slot.
    enum List: UInt64 {
        case modules = 1
        case owners = 2

        func slot(after entry: Address) -> Hash { Hash(keccak: entry.word + UInt256(rawValue).word) }
    }

    /// The lists of owners and of modules start and end with this address.
    package static let sentinel = Address(constant: "0x0000000000000000000000000000000000000001")
}

extension SafeState {
    /// `words` are those of `SafeStorage.fixedSlots`.
    init(words: [UInt256], owners: [Address], modules: [Address]) {
        func address(_ index: Int) -> Address? {
            let address = Address(lastBytesOf: Hash(word: words[index]))
            return address == .zero ? nil : address
        }

        self.init(
            singleton: address(0) ?? .zero, owners: owners, threshold: words[1].asSafeCount,
            nonce: words[2].asSafeCount, modules: modules, transactionGuard: address(3), moduleGuard: address(4),
            fallbackHandler: address(5))
    }
}

extension Query<SafeState> {
    /// Reads whatever is at the address as a Safe. A list that the contract does not give is empty.
    ///
    /// The contract is asked for its lists, since that takes one request however long they are. Its answer is only as
    /// good as its code, which `SafeReader` checks. The alarm cannot count on that, and uses `SafeStorageReader`.
    package static func safeState(of safe: Address, at block: BlockTag) -> Query {
        let words: Query<[UInt256]> = .all(SafeStorage.fixedSlots.map { .storage($0, of: safe, at: block) })
        let owners: Query<[Address]> = .addresses(from: Call(to: safe, data: getOwners.calldata([])), at: block)
        // 1.3.0 skips a module between two pages, so all are asked for in one.
        let page: Bytes = getModules.calldata([.address(SafeStorage.sentinel), .uint(1000)])
        let modules: Query<[Address]> = .addresses(from: Call(to: safe, data: page), followedBy: [.address], at: block)
        return words.and(owners.and(modules)).map { SafeState(words: $0, owners: $1.0, modules: $1.1) }
    }

    private static let getOwners = ABIFunction(constant: "getOwners()")
    private static let getModules = ABIFunction(constant: "getModulesPaginated(address start, uint256 pageSize)")
}

extension Query<UInt64> {
    package static func safeNonce(of safe: Address) -> Query {
        Query<UInt256>.storage(SafeStorage.nonce, of: safe, at: .latest).map(\.asSafeCount)
    }
}

extension Query<[Address]> {
    fileprivate static func addresses(from call: Call, followedBy rest: [ABIType] = [], at block: BlockTag) -> Query {
        Query<Execution<Bytes>>.call(call, at: block).map { outcome in
            let decoded: ABIDecoding? = outcome.output.flatMap {
                ABIDecoding($0[...], as: [.array(.address, count: nil)] + rest)
            }
            return decoded?.values.first?.list?.compactMap(\.address) ?? []
        }
    }
}

extension UInt256 {
    /// A delegatecall can write any word into a Safe's slots, and counting on from there must not overflow.
    package var asSafeCount: UInt64 { Swift.min(asUInt64 ?? .max, .largestCount) }
}
