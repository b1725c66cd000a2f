import Glibc

/// Keccak-256, which no packaged library offers. It is SHA3-256 (FIPS 202) with another padding byte.
public enum Keccak {
    public enum Padding: UInt8 {
        case keccak = 0x01
        /// SHA-3's padding lets tests compare the permutation with OpenSSL's.
        case sha3 = 0x06
    }

    private typealias State = InlineArray<25, UInt64>
    private static let rate: Int = 136

    /// Writes 32 bytes to `digest`. The state is wiped, since the message may hold a secret.
    public static func hash(
        _ message: UnsafeRawBufferPointer, padding: Padding = .keccak, into digest: UnsafeMutableRawBufferPointer
    ) {
        var state = State(repeating: 0)
        let wholeLanes: Int = message.count / 8
        for lane in 0..<wholeLanes {
            let place: Int = lane % (rate / 8)
            state[place] ^= UInt64(littleEndian: message.loadUnaligned(fromByteOffset: 8 * lane, as: UInt64.self))
            if place == rate / 8 - 1 { permute(&state) }
        }
        for offset in 8 * wholeLanes..<message.count { absorb(message[offset], at: offset % rate, into: &state) }
        absorb(padding.rawValue, at: message.count % rate, into: &state)
        absorb(0x80, at: rate - 1, into: &state)
        permute(&state)
        for lane in 0..<4 { digest.storeBytes(of: state[lane].littleEndian, toByteOffset: 8 * lane, as: UInt64.self) }
        wipe(&state)
    }

    private static func absorb(_ byte: UInt8, at position: Int, into state: inout State) {
        state[position / 8] ^= UInt64(byte) &<< (8 * (position % 8))
    }

    /// The rounds go back and forth between two states, so that no lane is ever copied.
    private static func permute(_ state: inout State) {
        var other = State(repeating: 0)
        for pair in 0..<roundConstants.count / 2 {
            round(from: state, into: &other, constant: roundConstants[2 * pair])
            round(from: other, into: &state, constant: roundConstants[2 * pair + 1])
        }
        wipe(&other)
    }

    @inline(__always)
    private static func round(from a: borrowing State, into b: inout State, constant: UInt64) {
        // Theta: each lane takes in the parity of two neighbouring columns.
        let c0: UInt64 = a[0] ^ a[5] ^ a[10] ^ a[15] ^ a[20]
        let c1: UInt64 = a[1] ^ a[6] ^ a[11] ^ a[16] ^ a[21]
        let c2: UInt64 = a[2] ^ a[7] ^ a[12] ^ a[17] ^ a[22]
        let c3: UInt64 = a[3] ^ a[8] ^ a[13] ^ a[18] ^ a[23]
        let c4: UInt64 = a[4] ^ a[9] ^ a[14] ^ a[19] ^ a[24]
        let d0: UInt64 = c4 ^ c1.rotated(1)
        let d1: UInt64 = c0 ^ c2.rotated(1)
        let d2: UInt64 = c1 ^ c3.rotated(1)
        let d3: UInt64 = c2 ^ c4.rotated(1)
        let d4: UInt64 = c3 ^ c0.rotated(1)

        // Rho and pi rotate the lanes and gather them in new rows, which chi mixes. Iota adds the constant.
        chi(
            into: &b, row: 0, a[0] ^ d0, (a[6] ^ d1).rotated(44), (a[12] ^ d2).rotated(43),
            (a[18] ^ d3).rotated(21), (a[24] ^ d4).rotated(14))
        chi(
            into: &b, row: 1, (a[3] ^ d3).rotated(28), (a[9] ^ d4).rotated(20), (a[10] ^ d0).rotated(3),
            (a[16] ^ d1).rotated(45), (a[22] ^ d2).rotated(61))
        chi(
            into: &b, row: 2, (a[1] ^ d1).rotated(1), (a[7] ^ d2).rotated(6), (a[13] ^ d3).rotated(25),
            (a[19] ^ d4).rotated(8), (a[20] ^ d0).rotated(18))
        chi(
            into: &b, row: 3, (a[4] ^ d4).rotated(27), (a[5] ^ d0).rotated(36), (a[11] ^ d1).rotated(10),
            (a[17] ^ d2).rotated(15), (a[23] ^ d3).rotated(56))
        chi(
            into: &b, row: 4, (a[2] ^ d2).rotated(62), (a[8] ^ d3).rotated(55), (a[14] ^ d4).rotated(39),
            (a[15] ^ d0).rotated(41), (a[21] ^ d1).rotated(2))
        b[0] ^= constant
    }

    @inline(__always)
    private static func chi(
        into state: inout State, row: Int, _ x0: UInt64, _ x1: UInt64, _ x2: UInt64, _ x3: UInt64, _ x4: UInt64
    ) {
        state[5 * row] = x0 ^ (~x1 & x2)
        state[5 * row + 1] = x1 ^ (~x2 & x3)
        state[5 * row + 2] = x2 ^ (~x3 & x4)
        state[5 * row + 3] = x3 ^ (~x4 & x0)
        state[5 * row + 4] = x4 ^ (~x0 & x1)
    }

    private static func wipe(_ state: inout State) {
        withUnsafeMutablePointer(to: &state) { explicit_bzero($0, MemoryLayout<State>.size) }
    }

    private static let roundConstants: InlineArray<24, UInt64> = [
        0x0000_0000_0000_0001, 0x0000_0000_0000_8082, 0x8000_0000_0000_808a, 0x8000_0000_8000_8000,
        0x0000_0000_0000_808b, 0x0000_0000_8000_0001, 0x8000_0000_8000_8081, 0x8000_0000_0000_8009,
        0x0000_0000_0000_008a, 0x0000_0000_0000_0088, 0x0000_0000_8000_8009, 0x0000_0000_8000_000a,
        0x0000_0000_8000_808b, 0x8000_0000_0000_008b, 0x8000_0000_0000_8089, 0x8000_0000_0000_8003,
        0x8000_0000_0000_8002, 0x8000_0000_0000_0080, 0x0000_0000_0000_800a, 0x8000_0000_8000_000a,
        0x8000_0000_8000_8081, 0x8000_0000_0000_8080, 0x0000_0000_8000_0001, 0x8000_0000_8000_8008,
    ]
}

extension UInt64 {
    /// Rotated left by 1 to 63 bits.
    @inline(__always)
    public func rotated(_ bits: UInt64) -> UInt64 { self &<< bits | self &>> (64 - bits) }
}
