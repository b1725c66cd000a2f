import Codecs
import Ethereum

/// A currency that values are shown in.
package struct Currency: Hashable, Sendable, TextValue {
    package static let dollar = Currency(code: "USD")

    /// The currencies whose minor unit is not a hundredth, by ISO 4217, and the two coins that people count in.
    private static let unusualDigits: [UInt8: Set<String>] = [
        0: [
            "BIF", "CLP", "DJF", "GNF", "ISK", "JPY", "KMF", "KRW", "PYG", "RWF", "UGX", "VND", "VUV", "XAF", "XOF",
            "XPF",
        ],
        3: ["BHD", "IQD", "JOD", "KWD", "LYD", "OMR", "TND"],
        8: ["BTC", "ETH"],
    ]

    package let code: String
    /// How many decimals a value has.
    let digits: UInt8

    init(code: String) {
        self.code = code
        digits = Self.unusualDigits.first { $0.value.contains(code) }?.key ?? 2
    }

    package init(parsing text: String) throws { self.init(code: try Money.currency(parsing: text)) }

    package var description: String { code }
}
