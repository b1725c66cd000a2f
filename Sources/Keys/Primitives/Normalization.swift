import CUTF8Proc
import Failures
import Platform

/// Unicode normal forms, which utf8proc computes inside guarded memory.
enum Normalization {
    /// BIP-39 hashes this form.
    case nfkd
    /// ethers puts a password in this form.
    case nfkc
    /// NFKD in lower case, without invisible characters such as a byte-order mark.
    case folded

    /// Returns nil if the text is not UTF-8.
    func apply(to text: Secret) throws -> Secret? {
        let scalarCount: Int = decompose(text, into: nil, room: 0)
        guard scalarCount >= 0 else { return nil }
        // utf8proc turns the scalars into UTF-8 in place, and ends them with a NUL.
        let result = try Secret(capacity: MemoryLayout<Int32>.size * (scalarCount + 1))
        try result.append { room in
            let scalars: UnsafeMutablePointer<Int32>? = room.bindMemory(to: Int32.self).baseAddress
            guard decompose(text, into: scalars, room: scalarCount) == scalarCount,
                case let byteCount = utf8proc_reencode(scalars, scalarCount, options), byteCount >= 0
            else { throw Failure(.system, "utf8proc could not normalise the text", next: "Install coldpair again") }
            return byteCount
        }
        return result
    }

    private func decompose(_ text: Secret, into scalars: UnsafeMutablePointer<Int32>?, room: Int) -> Int {
        text.withBytes { utf8proc_decompose($0.start, $0.count, scalars, room, options) }
    }

    private var options: utf8proc_option_t {
        let own: [utf8proc_option_t] =
            switch self {
            case .nfkd: [UTF8PROC_DECOMPOSE]
            case .nfkc: [UTF8PROC_COMPOSE]
            case .folded: [UTF8PROC_DECOMPOSE, UTF8PROC_CASEFOLD, UTF8PROC_IGNORE]
            }
        return utf8proc_option_t(own.reduce(UTF8PROC_STABLE.rawValue | UTF8PROC_COMPAT.rawValue) { $0 | $1.rawValue })
    }
}
