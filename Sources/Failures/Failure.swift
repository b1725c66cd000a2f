/// The one error type: a code for programs, and for people the cause and what to do next.
package struct Failure: Error, Equatable {
    package let code: FailureCode
    package let cause: String
    package let nextStep: String

    package init(_ code: FailureCode, _ cause: String, next nextStep: String) {
        self.code = code
        self.cause = cause
        self.nextStep = nextStep
    }

    package var message: String { "\(cause). \(nextStep)." }
}

/// Runs `body`, and puts `place` (a file, a field, an option) in front of the cause of its failure.
package func withContext<Result>(_ place: @autoclosure () -> String, _ body: () throws -> Result) throws -> Result {
    do {
        return try body()
    } catch let failure as Failure {
        throw Failure(failure.code, "\(place()): \(failure.cause)", next: failure.nextStep)
    }
}

/// Runs `body`, and reports its failure as another one. Malformed JSON means one thing in a request and another in a
/// node's reply.
package func recasting<Result>(as recast: (_ cause: String) -> Failure, _ body: () throws -> Result) throws -> Result {
    do {
        return try body()
    } catch let failure as Failure {
        throw recast(failure.cause)
    }
}
