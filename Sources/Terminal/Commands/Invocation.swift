import Codecs
import Failures
import Platform

/// An invocation holds the arguments of one run of a command. The parser has checked them against the command's
/// declaration.
package struct Invocation {
    let program: Program
    package let arguments: [String]
    let values: [String: [String]]

    package var console: Console { Console(given: has) }

    package func has(_ option: Option) -> Bool { values[option.name] != nil }
    package func value(_ option: Option) -> String? { values[option.name]?.first }
    package func values(_ option: Option) -> [String] { values[option.name] ?? [] }

    package func required(_ option: Option) throws -> String {
        guard let value = value(option) else {
            throw Failure(.usage, "\(option.name) is missing", next: "Add \(option.usage)")
        }
        return value
    }

    /// The option's value as `read` takes it. The option's name goes in front of any failure.
    package func value<Value>(_ option: Option, _ read: (String) throws -> Value) throws -> Value? {
        try value(option).map { text in try withContext(option.name) { try read(text) } }
    }

    package func number<Number: FixedWidthInteger & UnsignedInteger>(_ option: Option, in range: ClosedRange<Number>)
        throws -> Number?
    {
        try value(option) { text in
            guard let number = Number(decimal: text), range.contains(number) else {
                throw Failure(
                    .usage, "\(text.quoted) is not a whole number from \(range.lowerBound) to \(range.upperBound)",
                    next: "Correct it")
            }
            return number
        }
    }

    package func choice<Choice: RawRepresentable<String> & CaseIterable>(_ option: Option) throws -> Choice? {
        try value(option, Choice.init(choosing:))
    }

    /// Refuses `option` beside any of `others`.
    package func refuse(_ option: Option, with others: Option...) throws {
        if has(option), let other = others.first(where: has) {
            throw Failure(.usage, "\(option.name) and \(other.name) do not go together", next: "Leave one out")
        }
    }

    /// The invocation of another command that runs as a step of this one. It keeps the options that all share.
    package func with(_ arguments: String..., options: [(Option, String)] = []) -> Invocation {
        var values = values.filter { name, _ in program.sharedOptions.contains { $0.name == name } }
        for (option, value) in options { values[option.name, default: []].append(value) }
        return Invocation(program: program, arguments: arguments, values: values)
    }

    package func home() throws -> String { try Environment.home(chosen: value(.home)) }
}

extension CaseIterable where Self: RawRepresentable<String> {
    init(choosing text: String) throws {
        guard let choice = Self(rawValue: text) else {
            throw Failure(
                .usage, "\(text.quoted) is unknown", next: "Choose one of \(Self.choices.joined(separator: ", "))")
        }
        self = choice
    }
}
