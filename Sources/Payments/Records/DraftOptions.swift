import Ethereum
import Review

/// The choices that the person has made for a draft.
package struct DraftOptions: Sendable {
    package static let maxFeeBumps: UInt = 10

    package var nonce: UInt64?
    package var gas: UInt64?
    /// A site's limit is only its estimate for today, so it is raised where the Amsterdam fork needs room.
    package var isGasFromSite: Bool = false
    package var feeCap: UInt256?
    package var tip: UInt256?
    package var gasPrice: UInt256?
    package var isLegacy: Bool = false
    /// How many copies at higher fees go with each payment. If there are any, a cancel goes too.
    package var feeBumps: Int = 0
    package var isSignOnly: Bool = false
    package var isDryRun: Bool = false
    package var allowed: Set<Finding.Code> = []
    /// Whether the warnings of a strict review count as dangers.
    package var isStrict: Bool = false
    /// The owner of a Safe whom the request is for.
    package var owner: Address?

    package init() {}

    var setsGasOrFees: Bool { gas != nil || feeCap != nil || tip != nil || gasPrice != nil || isLegacy || feeBumps > 0 }
}
