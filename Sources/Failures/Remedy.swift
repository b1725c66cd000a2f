/// What to do about a failure. It is written as a sentence, in which commands and options are values:
///
///     "Try again, or use another node"
///     "Lower \(option: "count"), or see \(watcher: "wallet list")"
///
/// A front end can therefore tell what a remedy asks of its reader without reading the words.
public struct Remedy: Hashable, Sendable {
    public enum Program: Hashable, Sendable {
        case signer
        case watcher
    }

    public enum Part: Hashable, Sendable {
        /// Words that hold wherever they are read.
        case advice(String)
        /// A command to run, with its arguments. The program is nil where the reader already knows it.
        case command(Program?, String, options: [String])
        /// An option of the command that failed, without its dashes and with its value if it needs one.
        case option(String)
        /// The codes of the findings to allow.
        case allow([String])
    }

    public private(set) var parts: [Part] = []

    /// Whether only somebody at a command line could follow it.
    public var namesOption: Bool {
        parts.contains { part in
            switch part {
            case .advice: false
            case .command(_, _, let options): !options.isEmpty
            case .option, .allow: true
            }
        }
    }

    /// Neighbouring advice is merged, so that equal sentences are equal values however they were put together.
    private mutating func append(_ part: Part) {
        guard case .advice(let words) = part else { return parts.append(part) }
        if case .advice(let earlier) = parts.last {
            parts[parts.count - 1] = .advice(earlier + words)
        } else if !words.isEmpty {
            parts.append(part)
        }
    }

    public static func + (first: Remedy, second: Remedy) -> Remedy { "\(first)\(second)" }
}

extension Remedy: ExpressibleByStringInterpolation {
    public init(stringLiteral advice: String) { append(.advice(advice)) }
    public init(stringInterpolation: StringInterpolation) { self = stringInterpolation.remedy }

    public struct StringInterpolation: StringInterpolationProtocol {
        fileprivate var remedy: Remedy = ""

        public init(literalCapacity: Int, interpolationCount: Int) {}

        public mutating func appendLiteral(_ advice: String) { remedy.append(.advice(advice)) }

        public mutating func appendInterpolation(_ value: some CustomStringConvertible) {
            remedy.append(.advice(value.description))
        }

        public mutating func appendInterpolation(_ other: Remedy) {
            for part in other.parts { remedy.append(part) }
        }

        public mutating func appendInterpolation(signer command: String, options: String...) {
            remedy.append(.command(.signer, command, options: options))
        }

        public mutating func appendInterpolation(watcher command: String, options: String...) {
            remedy.append(.command(.watcher, command, options: options))
        }

        public mutating func appendInterpolation(command: String, options: String...) {
            remedy.append(.command(nil, command, options: options))
        }

        public mutating func appendInterpolation(option: String) { remedy.append(.option(option)) }
        public mutating func appendInterpolation(allow codes: [String]) { remedy.append(.allow(codes)) }
        public mutating func appendInterpolation(allow code: FailureCode) { remedy.append(.allow([code.rawValue])) }
    }
}

extension [Remedy] {
    /// One remedy, with a sentence for each of these.
    public var asSentences: Remedy { dropFirst().reduce(first ?? "") { "\($0). \($1)" } }
}
