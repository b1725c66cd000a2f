/// The languages of BIP-39, and two more that its reference implementation has.
package enum Language: String, CaseIterable, Sendable {
    case english = "English"
    case spanish = "Spanish"
    case french = "French"
    case italian = "Italian"
    case portuguese = "Portuguese"
    case czech = "Czech"
    case japanese = "Japanese"
    case korean = "Korean"
    case chineseSimplified = "simplified Chinese"
    case chineseTraditional = "traditional Chinese"
    case russian = "Russian"
    case turkish = "Turkish"

    package var list: WordList {
        switch self {
        case .english: .english
        case .spanish: .spanish
        case .french: .french
        case .italian: .italian
        case .portuguese: .portuguese
        case .czech: .czech
        case .japanese: .japanese
        case .korean: .korean
        case .chineseSimplified: .chineseSimplified
        case .chineseTraditional: .chineseTraditional
        case .russian: .russian
        case .turkish: .turkish
        }
    }
}
