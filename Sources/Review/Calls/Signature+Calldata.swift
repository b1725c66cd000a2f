import Codecs
import Ethereum

extension Signature {
    /// Contracts take a signature packed as r, s and v, or as the three words v, r and s.
    package static func candidates(in calldata: Bytes) -> some Sequence<Signature> {
        calldata.indices.lazy.filter { calldata[$0] == 27 || calldata[$0] == 28 }.flatMap { place in
            [place - 64, place + 1].compactMap { start -> Signature? in
                guard start >= 0, start + 64 <= calldata.count,
                    let r = UInt256(bigEndian: calldata[start..<start + 32]),
                    let s = UInt256(bigEndian: calldata[start + 32..<start + 64])
                else { return nil }
                return Signature(r: r, s: s, isYOdd: calldata[place] == 28)
            }
        }
    }

    /// The r and s of a real signature are random, while the addresses and amounts in calldata are padded with zeros.
    package var looksReal: Bool { bytes.count { $0 == 0 } < 8 }
}
