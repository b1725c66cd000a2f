import Failures

/// Something that is wrong with a sheet.
public struct SheetProblem: Equatable, Sendable {
    /// The line is nil if the problem is with the whole file.
    public let line: Int?
    public let failure: Failure

    public init(line: Int?, _ failure: Failure) {
        self.line = line
        self.failure = failure
    }
}

extension SheetProblem: JSONConvertible {
    public var json: JSON {
        ["line": line, "code": failure.code.rawValue, "cause": failure.cause, "remedy": failure.remedy.text]
    }
}

extension [SheetProblem] {
    /// Runs `read`, and notes its failure as a problem. A failure of the disk or the node is none, and is thrown.
    @discardableResult
    public mutating func noting<Value>(at line: Int?, _ read: () throws -> Value) throws -> Value? {
        do {
            return try read()
        } catch let failure as Failure where failure.code.exitStatus != 1 {
            append(SheetProblem(line: line, failure))
            return nil
        }
    }

    /// Throws one failure that lists all the problems, if there are any.
    public func refuse() throws {
        guard let first = first else { return }
        let ofFile: [String] = filter { $0.line == nil }.map(\.failure.cause)
        let ofRows: [String] = compactMap { problem in problem.line.map { "line \($0): \(problem.failure.cause)" } }
        let count: String = pluralized(Set(compactMap(\.line)).count, "row is", "rows are")
        let lines: [String] = ofFile + (ofRows.isEmpty ? [] : ["\(count) wrong, so none was used:"] + ofRows)
        let remedies: [Remedy] = [Remedy](map(\.failure.remedy).distinct.prefix(4))
        throw Failure(first.failure.code, lines.joined(separator: "\n"), next: remedies.asSentences)
    }
}
