import Codecs
import Ethereum
import Failures
import Synchronization

/// A descriptor that stays compressed until a request needs it. Reading a whole registry would take far longer than a
/// review does.
package struct PackedDescriptor: Sendable {
    /// A key is four bytes of a contract's address, or of the hash of a message's type.
    fileprivate typealias Key = UInt32
    private static let maxSize: UInt64 = 1 << 20

    package let id: Hash
    fileprivate let keys: [Key]
    private let size: UInt64
    /// This is the descriptor's JSON as a zlib stream, in hex.
    private let content: String

    package init(_ descriptor: ContractDescriptor) throws {
        let text: Bytes = descriptor.json.compact
        let contracts: [Address] = descriptor.binding.deployments.compactMap(\.id.contract)
        id = descriptor.id
        keys =
            descriptor.binding.isForMessages
            ? descriptor.messages.keys.map(Self.key(ofType:)).sorted() : contracts.map(Self.key(of:)).distinct
        size = UInt64(text.count)
        content = try Zlib.compress(text).hex
    }

    package func unpacked() throws -> ContractDescriptor {
        guard let stream = Hex.decode(content), size <= Self.maxSize else {
            throw Failure.malformed("a packed descriptor is damaged")
        }
        return try ContractDescriptor(json: JSON(parsing: Zlib.decompress(stream, size: size)))
    }

    fileprivate static func key(of contract: Address) -> Key { Key(lastBytesOf: contract.bytes.suffix(4)) }
    fileprivate static func key(ofType type: String) -> Key { Key(lastBytesOf: Hash(keccak: type).bytes.suffix(4)) }
}

extension PackedDescriptor: JSONConvertible, JSONReadable {
    package var json: JSON { ["id": id, "keys": keys.flatMap(\.bigEndianBytes).hex, "size": size, "zlib": content] }

    package init(json: JSON) throws {
        let joined: Bytes = try json.required("keys") { try $0.bareHex() }
        id = try json.required("id")
        keys = (0..<joined.count / 4).map { Key(lastBytesOf: joined[4 * $0..<4 * $0 + 4]) }
        size = try json.required("size")
        content = try json.required("zlib")
    }
}

/// Finds the packed descriptors that may cover a call or a message, and unpacks each at most once.
final class PackedDescriptorIndex: Sendable {
    private let packed: [PackedDescriptor]
    /// The places in `packed` are listed newest first.
    private let places: [PackedDescriptor.Key: [Int]]
    private let results = Mutex<[Int: Result<ContractDescriptor, any Error>]>([:])

    init(_ packed: [PackedDescriptor]) {
        self.packed = packed
        places = packed.indices.reversed().reduce(into: [:]) { places, place in
            for key in packed[place].keys { places[key, default: []].append(place) }
        }
    }

    func descriptors(at contract: ChainAsset) -> [ContractDescriptor] {
        guard !packed.isEmpty, let address = contract.id.contract else { return [] }
        return descriptors(under: PackedDescriptor.key(of: address)).filter {
            !$0.binding.isForMessages && $0.binding.deployments.contains(contract)
        }
    }

    func descriptors(forMessageType type: String) -> [ContractDescriptor] {
        packed.isEmpty ? [] : descriptors(under: PackedDescriptor.key(ofType: type)).filter(\.binding.isForMessages)
    }

    /// An inspection cannot throw, so it goes on without a descriptor that is damaged, and this throws afterwards.
    func checkUnpacked() throws {
        for case .failure(let error) in results.withLock({ Array($0.values) }) {
            throw Failure(
                .vaultDamaged, "a stored descriptor cannot be read (\((error as? Failure)?.cause ?? "\(error)"))",
                next: "Add its folder again with \(signer: "descriptor add"), or run \(signer: "repair")")
        }
    }

    private func descriptors(under key: PackedDescriptor.Key) -> [ContractDescriptor] {
        places[key, default: []].compactMap { place in
            results.withLock { results in
                let result = results[place] ?? Result { try packed[place].unpacked() }
                results[place] = result
                return if case .success(let descriptor) = result { descriptor } else { nil }
            }
        }
    }
}
