import Codecs
import Failures

/// Minimal Bytewords (Blockchain Commons, BCR-2020-012): two letters a byte, and a CRC-32 at the end.
package enum Bytewords {
    /// The first and last letter of each byte's word.
    private static let letters: Bytes = """
        aeadaoaxaaahamatayasbkbdbnbtbabsbebybgbwbbbzcmchcscfcycwcecackct
        cxclcpcndkdadsdidedtdrdndwdpdmdldyeheyeoeeecenemetesftfrfnfsfmfh
        fzfpfwfxfyfefgflfdgagegrgsgtglgwgdgygmgughgohfhghdhkhthphhhlhyhe
        hnhsidiaieihiyioisinimjejzjnjtjljojsjpjkjykpkoktkskkknkgkekikblb
        lalylflslrlplnltloldlelulklgmnmymhmemomumwmdmtmsmknlnyndnsntnnne
        nboyoeotoxonolospdptpkpypspmplpepfpaprqdqzrerprlrorhrdrkrfryrnrs
        rtsesasrssskswstspsosgsbsfsntotktitttdtetytltbtstptatnuyuoutueur
        vtvyvovlvevwvavdvswlwdwmwpwewywswtwnwzwfwkykynylyaytzszoztzczezm
        """.utf8.filter { !$0.isSpace }

    private static let bytesByPair: [UInt16: UInt8] = Dictionary(
        uniqueKeysWithValues: zip(letters.chunks(of: 2).map(UInt16.init(lastBytesOf:)), UInt8.min...UInt8.max))

    package static func encode(_ bytes: Bytes) -> String {
        let checked: Bytes = bytes + Zlib.crc32(bytes).bigEndianBytes
        return String(decoding: checked.flatMap { letters[2 * Int($0)...2 * Int($0) + 1] }, as: UTF8.self)
    }

    /// The text must be in lower case.
    package static func decode(_ text: some StringProtocol) throws -> Bytes {
        let letters = Bytes(text.utf8)
        let checked: Bytes = stride(from: 0, to: letters.count - 1, by: 2).compactMap {
            bytesByPair[UInt16(lastBytesOf: letters[$0...$0 + 1])]
        }
        let bytes = Bytes(checked.dropLast(4))
        guard 2 * checked.count == letters.count, !bytes.isEmpty, UInt32(lastBytesOf: checked) == Zlib.crc32(bytes)
        else {
            throw Failure.damagedFrame("fails its checksum")
        }
        return bytes
    }
}
