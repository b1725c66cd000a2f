/// The one error type: a code for programs, and for people the cause and what to do next.
public struct Failure: Error, Equatable {
    public let code: FailureCode
    public let cause: String
    /// The cause, less the code that a labelled failure puts in front of it.
    public let reason: String
    public let remedy: Remedy

    public init(_ code: FailureCode, _ cause: String, next remedy: Remedy) {
        self.code = code
        self.cause = cause
        self.reason = cause
        self.remedy = remedy
    }

    /// A refusal that the person can allow. Its cause starts with the code that they would give.
    public init(labelled code: FailureCode, _ reason: String, next remedy: Remedy) {
        self.code = code
        self.cause = "\(code.rawValue): \(reason)"
        self.reason = reason
        self.remedy = remedy
    }

    public var message: String { "\(cause). \(remedy.text)." }
}

/// Runs `body`, and puts `place` (a file, a field, an option) in front of the cause of its failure.
public func withContext<Result>(_ place: @autoclosure () -> String, _ body: () throws -> Result) throws -> Result {
    do {
        return try body()
    } catch let failure as Failure {
        throw Failure(failure.code, "\(place()): \(failure.cause)", next: failure.remedy)
    }
}

/// Runs `body`, and reports its failure as another one. Malformed JSON means one thing in a request and another in a
/// node's reply.
public func recasting<Result>(as recast: (_ cause: String) -> Failure, _ body: () throws -> Result) throws -> Result {
    do {
        return try body()
    } catch let failure as Failure {
        throw recast(failure.cause)
    }
}
