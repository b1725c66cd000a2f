import Failures
import Terminal

/// A list has no place for an option. Where a step fails and its remedy names one, this says what to do in the menu.
struct MenuAdvice {
    let line: [String]
    let names: [String]
    let layout: Layout

    func lines(after failure: Failure) -> [Line] {
        if failure.code == .danger {
            return layout.paragraph(
                "In the menu, take the step again, and type the danger's code when it is asked for.")
        }
        guard failure.remedy.parts.contains(where: Self.isTypableOption) else { return [] }
        let namesPassForOptions: Bool = names.contains { $0.hasPrefix("-") && $0 != "-" }
        let words: [String] = line + ["OPTION"] + (namesPassForOptions ? ["--"] : []) + names
        return layout.paragraph("To give an option, choose \"\(Menu.otherCommandLabel)\" in the first list, and type:")
            + [Line("  " + words.map(\.asTypedWord).joined(separator: " "))]
    }

    /// The menu fixes the home, so a typed command cannot give another.
    private static func isTypableOption(_ part: Remedy.Part) -> Bool {
        if case .option(let option) = part { !option.hasPrefix("home") } else { false }
    }
}
