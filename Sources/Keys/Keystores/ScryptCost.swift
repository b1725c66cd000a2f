import Codecs
import Failures

/// Holds scrypt's cost parameters, which are checked against our limits.
package struct ScryptCost: Hashable, Sendable {
    /// geth's standard cost: 256 MiB and most of a second.
    package static let standard = ScryptCost(n: 262_144, r: 8, p: 1)
    /// geth's light cost: 4 MiB.
    package static let light = ScryptCost(n: 4096, r: 8, p: 6)

    let n: UInt64
    let r: UInt32
    let p: UInt32

    var memoryBytes: UInt128 { 128 * UInt128(n) * UInt128(r) }

    /// A tiny n counts as 64, since setting up each of the r·p blocks then costs more than mixing it.
    private var work: UInt128 { UInt128(max(n, 64)) * UInt128(r) * UInt128(p) }
}

extension ScryptCost: JSONReadable, JSONConvertible {
    package init(json: JSON) throws {
        self.init(n: try json.required("n"), r: try json.required("r"), p: try json.required("p"))
        try Limit.scryptBytes.check(memoryBytes)
        try Limit.scryptWork.check(work)
        guard n > 1, n.nonzeroBitCount == 1, r > 0, p > 0 else {
            throw Failure.malformed("scrypt needs n to be a power of two above 1, and r and p above 0")
        }
    }

    package var json: JSON { ["n": n, "r": r, "p": p] }
}
