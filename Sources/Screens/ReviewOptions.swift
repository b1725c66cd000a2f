import Failures
import Review
import Terminal

extension Option {
    package static let allow = Option(
        "--allow", "CODE", repeats: true, choices: Finding.Code.choices,
        help: "Accept the danger with this code, such as high-fee")
    package static let strict = Option(
        "--strict", help: "Count as dangers the warnings that something cannot be read, or that a stranger gains")
    package static let details = Option("--details", help: "Show each fee and claim of a batch, in the long form")
}

extension Invocation {
    package func screen(of review: BatchReview) -> [Line] { review.screen(in: console.layout, detailed: has(.details)) }

    package func allowedCodes() throws -> Set<Finding.Code> {
        let codes: [Finding.Code] = try values(.allow).map { text in
            guard let code = Finding.Code(rawValue: text) else {
                let known: String = Finding.Code.allCases.map(\.rawValue).joined(separator: ", ")
                throw Failure(.usage, "--allow: \(text.quoted) is not a finding's code", next: "Choose among \(known)")
            }
            return code
        }
        return Set(codes)
    }
}
