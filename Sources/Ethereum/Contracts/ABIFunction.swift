import Codecs
import Failures

/// A contract's function, event or error, from a declaration such as `transfer(address to, uint256 amount)`.
public struct ABIFunction: Hashable, Sendable {
    public let name: String
    public let parameters: [ABIType.Parameter]
    /// The results follow the parameters in the declaration, as `(uint256)` or `returns (uint256)`.
    public let results: [ABIType.Parameter]?
    /// The hash of the signature: an event's topic, and in its first four bytes a function's selector.
    public let topic: Hash

    public init(parsing declaration: String) throws {
        var parser = DeclarationParser(whole: declaration)
        (name, parameters, results) = try parser.function()
        topic = Hash(keccak: name + ABIType.tuple(parameters).canonical)
    }

    /// Takes a declaration that is written in this source, never outside input.
    public init(constant declaration: StaticString) {
        do {
            try self.init(parsing: declaration.description)
        } catch {
            preconditionFailure("a built-in function is misspelt")
        }
    }

    public var selector: Bytes { topic.number.withLastBytes(32) { Bytes($0.prefix(4)) } }
    public var signature: String { name + ABIType.tuple(parameters).canonical }

    /// The values must be of the parameters' types.
    public func calldata(_ arguments: [ABIValue]) -> Bytes {
        selector + ABIValue.encode(arguments, as: parameters.map(\.type))
    }

    /// Returns nil if `calldata` is for another function, or is not what a compiler would have encoded.
    public func decode(calldata: Bytes) -> ABIDecoding? {
        guard calldata.starts(with: selector) else { return nil }
        return ABIDecoding(calldata.dropFirst(4), as: parameters.map(\.type))
    }
}

private struct DeclarationParser {
    let whole: String
    var rest: Substring

    init(whole: String) {
        self.whole = whole
        rest = whole.trimmed.trimmingPrefix("function ")
    }

    mutating func function() throws -> (String, [ABIType.Parameter], [ABIType.Parameter]?) {
        let name: Substring = word()
        guard !name.isEmpty else { throw failure("has no name") }
        let parameters: [ABIType.Parameter] = try parameters(depth: 1)
        while case let modifier = word(), !modifier.isEmpty {
            guard ["external", "public", "view", "pure", "payable", "returns"].contains(modifier) else {
                throw failure("has \(String(modifier).quoted) after its parameters")
            }
        }
        let results: [ABIType.Parameter]? = rest.isEmpty ? nil : try self.parameters(depth: 1)
        guard rest.isEmpty else { throw failure("goes on after its end") }
        return (String(name), parameters, results)
    }

    private mutating func parameters(depth: Int) throws -> [ABIType.Parameter] {
        try Limit.nesting.check(depth)
        guard take("(") else { throw failure("lacks a (") }
        var parameters: [ABIType.Parameter] = []
        if take(")") { return parameters }
        repeat {
            let type: ABIType = try type(depth: depth)
            var name: Substring = word()
            if ["calldata", "memory", "payable", "indexed"].contains(name) { name = word() }
            parameters.append(ABIType.Parameter(type, name: String(name)))
        } while take(",")
        guard take(")") else { throw failure("lacks a )") }
        return parameters
    }

    private mutating func type(depth: Int) throws -> ABIType {
        let name: Substring = word()
        let isTuple: Bool = name.isEmpty || name == "tuple"
        guard var type = isTuple ? .tuple(try parameters(depth: depth + 1)) : ABIType(elementary: name),
            type != .tuple([])
        else { throw failure("has the unknown type \(String(name).quoted)") }
        var depth: Int = depth + type.nesting
        while take("[") {
            depth += 1
            try Limit.nesting.check(depth)
            let digits: Substring = word()
            let count: Int? = UInt32(decimal: digits).map(Int.init)
            let hasValidLength = digits.isEmpty || (count ?? 0) > 0
            guard hasValidLength, take("]") else { throw failure("has a bad array length") }
            type = .array(type, count: count)
        }
        return type
    }

    private mutating func word() -> Substring {
        rest = rest.drop(while: \.isWhitespace)
        let word: Substring = rest.prefix(while: \.isInIdentifier)
        rest = rest[word.endIndex...]
        return word
    }

    private mutating func take(_ character: Character) -> Bool {
        rest = rest.drop(while: \.isWhitespace)
        guard rest.first == character else { return false }
        rest.removeFirst()
        return true
    }

    private func failure(_ problem: String) -> Failure {
        Failure(.malformed, "the function \(whole.quoted) \(problem)", next: "Write it as transfer(address,uint256)")
    }
}

extension Character {
    /// Unicode's tables are slow to search, and each start of the signer reads its built-in declarations.
    fileprivate var isInIdentifier: Bool {
        switch asciiValue.map(Unicode.Scalar.init) ?? " " {
        case "a"..."z", "A"..."Z", "0"..."9", "_", "$": true
        default: false
        }
    }
}

extension ABIType {
    fileprivate var nesting: Int {
        switch self {
        case .array(let element, _): 1 + element.nesting
        case .tuple(let members): 1 + (members.map(\.type.nesting).max() ?? 0)
        default: 0
        }
    }
}
