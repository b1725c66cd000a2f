import Failures

extension JSON {
    /// `--json` and the bridge report a failure in this form.
    package static func error(_ code: FailureCode, _ message: String) -> JSON {
        ["error": ["code": code.rawValue, "message": message] as JSON]
    }
}

extension Failure: JSONConvertible {
    package var json: JSON { .error(code, message) }
}
