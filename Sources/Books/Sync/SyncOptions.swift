/// What the person has asked of a sync.
package struct SyncOptions: Sendable {
    /// Which blocks are read in full, beyond those that the accounts' state points to.
    package enum BlockScan: Sendable {
        case none
        /// Those that hold something unexplained, where the node has forgotten their state.
        case asNeeded
        case all
    }

    package var fromBlock: UInt64?
    package var blockScan: BlockScan
    /// Whether to search wallets for further addresses, and to ask again for what a node withheld before.
    package var isThorough: Bool = true

    package init(fromBlock: UInt64?, blockScan: BlockScan) {
        self.fromBlock = fromBlock
        self.blockScan = blockScan
    }
}
