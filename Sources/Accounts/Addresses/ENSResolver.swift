import Codecs
import Ethereum
import Failures
import Node

/// Asks ENS for a name's address, through the person's own node and nothing else.
struct ENSResolver {
    private static let universalResolver = Address(constant: "0xeEeEEEeE14D718C2B47D9923Deab1335E144EeEe")
    private static let resolve = ABIFunction(constant: "resolve(bytes name, bytes data)")
    private static let addr = ABIFunction(constant: "addr(bytes32 node)")
    private static let addrOfCoin = ABIFunction(constant: "addr(bytes32 node, uint256 coinType)")
    /// The selector of ERC-3668's `OffchainLookup`.
    private static let offchainLookup: Bytes = [0x55, 0x6f, 0x18, 0x30]
    /// ENSIP-11 sets this bit in a chain's id to make its coin type.
    private static let evmCoinTypeBit: UInt64 = 0x8000_0000

    private let chainID: ChainID
    /// The session on the chain that holds the names.
    private let registry: ChainSession

    /// Sepolia has names of its own. Those of all other chains are on Ethereum.
    init(for session: ChainSession) throws {
        chainID = session.network.chainID
        if chainID == 1 || chainID == 11_155_111 {
            registry = session
            return
        }
        guard let mainnet = try NetworkTable(session.store).networksInUse().first(where: { $0.chainID == 1 }) else {
            throw Failure(
                .noNetwork, "no contact has that name, and an ENS name needs a node of Ethereum",
                next: "Give the address, or add a node with \(watcher: "network add mainnet", options: "rpc URL")")
        }
        registry = try session.on(mainnet)
    }

    /// The name's address on the paying chain. Its address on Ethereum never stands in: that may be a Safe which
    /// exists only there.
    func address(of name: ENSName) throws -> Address {
        let unset = Failure(
            .notFound, "\(name) is no contact, and has no address for chain id \(chainID) in ENS",
            next: "Check its spelling, or give the address")
        let isOwnChain: Bool = registry.network.chainID == chainID
        guard isOwnChain || chainID.value < Self.evmCoinTypeBit else { throw unset }
        let node: ABIValue = .bytes(name.namehash.bytes)
        let question: Bytes =
            isOwnChain
            ? Self.addr.calldata([node])
            : Self.addrOfCoin.calldata([node, .uint(UInt256(Self.evmCoinTypeBit | chainID.value))])

        guard let answer = try answer(to: question, about: name),
            let value = ABIDecoding(answer[...], as: [isOwnChain ? .address : .bytes])?.values.first,
            let address = value.address ?? value.bytes.flatMap(Address.init(exactly:)), address != .zero
        else { throw unset }
        return address
    }

    /// The answer is nil if the name has no resolver, or its resolver fails.
    private func answer(to question: Bytes, about name: ENSName) throws -> Bytes? {
        let data: Bytes = Self.resolve.calldata([.bytes(name.dnsEncoded), .bytes(question)])
        let call: JSON = ["to": Self.universalResolver, "data": data.prefixedHex]
        let query = Query<(output: Bytes, revert: Bytes?)>("eth_call", call, BlockTag.latest) { result in
            (try result.data(), nil)
        } refused: { refusal in
            refusal.isExecutionFailure ? ([], refusal.revertData) : nil
        }
        let (output, revert) = try registry.node.ask(query)
        guard revert?.starts(with: Self.offchainLookup) != true else {
            throw Failure(
                .unsupported, "\(name) keeps its address on a web server, which would learn whom you pay",
                next: "Ask its owner for the address")
        }
        return ABIDecoding(output[...], as: [.bytes, .address])?.values.first?.bytes
    }
}
