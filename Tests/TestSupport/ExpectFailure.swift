import Failures
import Testing

/// Expects `body` to fail with `code`, and with `words` somewhere in its message.
package func expectFailure<Result>(
    _ code: FailureCode, mentioning words: String = "", _ comment: Comment? = nil,
    sourceLocation: SourceLocation = #_sourceLocation, _ body: () throws -> Result
) {
    guard let failure = #expect(throws: Failure.self, comment, sourceLocation: sourceLocation, performing: body) else {
        return
    }
    let found: Comment = "\(comment.map { "\($0): " } ?? "")\(failure.message)"
    #expect(failure.code == code, found, sourceLocation: sourceLocation)
    #expect(failure.message.mentions(words), found, sourceLocation: sourceLocation)
}

extension String {
    package func mentions(_ words: String) -> Bool {
        words.isEmpty || utf8.indices.contains { utf8[$0...].starts(with: words.utf8) }
    }
}
