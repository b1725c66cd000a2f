/// The prices and limits that differ from fork to fork. All that coldpair knows of forks is in this table.
///
/// Gas limits come from a node's estimate. The table says what no node can: what a transaction will cost once the
/// rules or the state have changed, and whether any rules would take it at all.
public struct Fork: Equatable, Sendable {
    /// Under every fork, this is the gas to send coin to an account that exists and has no code.
    public static let plainGas: UInt64 = 21_000
    /// The highest gas limit from Osaka until Amsterdam (EIP-7825).
    public static let gasCap: UInt64 = 1 << 24

    /// Every transaction pays this, and a payment to oneself no more.
    public let base: UInt64
    /// This is added for a recipient other than the sender.
    let otherRecipient: UInt64
    /// This is added if that recipient gets coin.
    let valueTransfer: UInt64
    /// This is added for a transaction that creates a contract.
    let creation: UInt64
    /// The least that an EIP-7702 authorization costs.
    public let authorization: UInt64
    /// An authorization costs the most as the first delegation of an account that is new and not the sender.
    public let dearestAuthorization: UInt64
    /// The least that a byte of calldata costs, however little code runs. Chains before Prague have no such floor.
    public let calldataFloor: UInt64
    let maxInitcodeBytes: Int

    /// This is added during execution if a transaction pays or creates an account that does not exist.
    public let newAccount: UInt64
    /// This pays for a write to a storage slot that is not zero, with the first access to it.
    public let slotRewrite: UInt64
    /// This is added if the slot was zero.
    public let newSlot: UInt64
    /// This is charged for each byte of code that is deployed.
    public let codeByte: UInt64

    /// The rules of every network that does not have Amsterdam.
    public static let beforeAmsterdam = Fork(
        base: 21_000, otherRecipient: 0, valueTransfer: 0, creation: 32_000,
        authorization: 25_000, dearestAuthorization: 25_000, calldataFloor: 0, maxInitcodeBytes: 49_152,
        newAccount: 0, slotRewrite: 5000, newSlot: 17_100, codeByte: 200)

    /// Amsterdam's figures come from EIP-2780, 7954, 7976, 8037 and 8038.
    public static let amsterdam = Fork(
        base: 12_000, otherRecipient: 3000, valueTransfer: 6000, creation: 12_000,
        authorization: 7816, dearestAuthorization: 235_606, calldataFloor: 64, maxInitcodeBytes: 131_072,
        newAccount: 183_600, slotRewrite: 12_100, newSlot: 97_920, codeByte: 1530)

    /// Ethereum, Sepolia and Hoodi have Amsterdam or are due to get it.
    public static let amsterdamChainIDs: Set<ChainID> = [1, 11_155_111, 560_048]
}
