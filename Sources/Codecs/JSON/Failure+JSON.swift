import Failures

extension JSON {
    /// `--json` and the bridge report a failure in this form.
    public static func error(_ code: FailureCode, _ message: String) -> JSON {
        ["error": ["code": code.rawValue, "message": message] as JSON]
    }
}

extension Failure: JSONConvertible {
    public var json: JSON { .error(code, message) }
}
