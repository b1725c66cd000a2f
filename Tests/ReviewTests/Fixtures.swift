import Codecs
import Envelope
import Ethereum
import Review

@testable import AddressBook

let me = Address(constant: "0xf39Fd6e51aad88F6F4ce6aB8827279cffFb92266")
let alice = Address(constant: "0x70997970C51812dc3A010C7d01b50e0d17dc79C8")
/// Alice's first and last four digits.
let forger = Address(constant: "0x70990000000000000000000000000000000079c8")
let stranger = Address(constant: "0x3C44CdDdB6a900fa2b585dd299e03d12FA4293BC")
let contract = Address(constant: "0x5FbDB2315678afecb367f032d93F642f64180aa3")
let safe = Address(constant: "0x1Db92e2EeBC8E0c075a02BeA49a2935BcD2dFCF4")
let usdc = Address(constant: "0xA0b86991c6218b36c1d19D4a2e9Eb0cE3606eB48")
let weth = Address(constant: "0xC02aaA39b223FE8D0A0e5C4F27eAD9083C756Cc2")
let permit2 = Address(constant: "0x000000000022D473030F116dDEE9F6B43aC78BA3")
let multicall3 = Address(constant: "0xcA11bde05977b3631167028862bE2a173976CA11")
let callOnly = Address(constant: "0x9641d764fc13c8B624c04430C7356C1C7C8102e2")

let ether: UInt256 = 1_000_000_000_000_000_000
let friends = ReviewContext(contacts: [Contact(name: "Alice", address: alice)], ownAddresses: [me: "cold"])

func json(_ text: String) throws -> JSON { try JSON(parsing: Bytes(text.utf8)) }

func call(_ target: Address, _ declaration: String, _ arguments: any CustomStringConvertible..., value: UInt256 = 0)
    throws -> Call
{
    Call(
        to: target, value: value,
        data: try ABIFunction(parsing: declaration).calldata(parsing: arguments.map(\.description)))
}

func transaction(_ call: Call, nonce: UInt64 = 0, gwei: UInt64 = 30) -> Transaction {
    Transaction(
        kind: .feeMarket, chainID: 1, nonce: nonce, call: call, gas: 500_000,
        fees: .init(cap: UInt256(gwei * 1_000_000_000), tip: 1_000_000_000))
}

func request(_ call: Call, nonce: UInt64 = 0, gwei: UInt64 = 30, claims: Claims = Claims()) -> Request {
    Request(from: me, payload: .transaction(transaction(call, nonce: nonce, gwei: gwei)), claims: claims)
}

func review(_ request: Request, knowing knowledge: ReviewContext = friends) throws -> Review {
    try BatchReview([request], knowing: knowledge).reviews[0]
}

func review(_ payload: Payload, knowing knowledge: ReviewContext = friends) throws -> Review {
    try review(Request(from: me, payload: payload), knowing: knowledge)
}

func review(_ call: Call, knowing knowledge: ReviewContext = friends) throws -> Review {
    try review(request(call), knowing: knowledge)
}

/// `types` is written as EIP-712 encodes it, the primary type first.
func typedData(_ types: String, for contract: Address, chainID: ChainID? = 1, _ message: JSON) throws -> Payload {
    let structures = types.split(separator: ")").map { $0.cut(at: "(") }.map { name, fields in
        let list: [JSON] = (fields ?? "").split(separator: ",").map { $0.cut(at: " ") }.map {
            ["name": String($0.after ?? ""), "type": String($0.before)]
        }
        return JSON.Member(String(name), .array(list))
    }
    let domain: JSON = ["chainId": chainID, "verifyingContract": contract]
    return try Payload(typedData: [
        "types": JSON.object(structures), "primaryType": structures[0].key, "domain": domain.omittingNulls,
        "message": message,
    ])
}

func safeTransactionType(gas: String = "baseGas") -> String {
    "SafeTx(address to,uint256 value,bytes data,uint8 operation,uint256 safeTxGas,uint256 \(gas),uint256 gasPrice,"
        + "address gasToken,address refundReceiver,uint256 nonce)"
}

func safeTransaction(_ call: Call, operation: Int = 0, gasPrice: Int = 0) throws -> Payload {
    let message: JSON = [
        "to": call.to, "value": call.value, "data": call.data.prefixedHex, "operation": operation, "safeTxGas": 0,
        "baseGas": 0,
        "gasPrice": gasPrice, "gasToken": Address.zero, "refundReceiver": Address.zero, "nonce": 7,
    ]
    return try typedData(safeTransactionType(), for: safe, message)
}

func execTransaction(_ inner: Call, operation: Int = 0) throws -> Call {
    try call(
        safe, "execTransaction(address,uint256,bytes,uint8,uint256,uint256,uint256,address,address,bytes)",
        inner.to ?? .zero,
        inner.value, inner.data.prefixedHex, operation, 0, 0, 0, Address.zero, Address.zero, "0x0102")
}

func multiSend(_ calls: [Call], operation: UInt8 = 0, through target: Address = callOnly) throws -> Call {
    let packed = calls.flatMap { call -> Bytes in
        let size = UInt256(UInt64(call.data.count))
        return [[operation], call.to?.bytes ?? [], call.value.word, size.word, call.data].flatMap { $0 }
    }
    return try call(target, "multiSend(bytes)", packed.prefixedHex)
}

extension Review {
    var codes: [Finding.Code] { findings.map(\.code) }
    var dangers: [Finding.Code] { findings.dangers().map(\.code).distinct }
    /// Every word that a person would see.
    var shown: String { ([summary] + lines.map { "\($0.label): \($0.value)" }).joined(separator: "\n") }

    func value(_ label: String) -> String? { lines.first { $0.label == label }?.value }
}

extension Outflow {
    init(_ kind: Kind, _ amount: UInt256, of token: Address?, to party: Address?, from: Address? = me) {
        let asset = ChainAsset(chainID: 1, id: AssetID(contract: token))
        self.init(kind: kind, asset: asset, amount: amount, party: party, from: from)
    }
}
