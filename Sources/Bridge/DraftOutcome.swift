import Codecs
import Failures
import Payments
import Review

/// What comes of trying to draft where nobody can type `--allow`.
enum DraftOutcome {
    case drafted(Draft)
    /// Nothing was stored. The review, for the page, names the dangers that need consent.
    case awaitingConsent(review: JSON)

    init(options: DraftOptions, draft: (DraftOptions) throws -> Draft) throws {
        var preview: DraftOptions = options
        preview.isDryRun = true
        preview.allowed = Set(Finding.Code.allCases).subtracting([.simulationFailed])
        do {
            self = .drafted(try draft(options))
        } catch let failure as Failure where failure.code == .danger {
            self = .awaitingConsent(review: try draft(preview).review.forPage(adding: []))
        } catch let failure as Failure where failure.code == .mayPayTwice {
            let risk = Finding(.mayPayTwice, failure.cause.trimmingPrefix("may-pay-twice: ") + ".")
            self = .awaitingConsent(review: try draft(preview).review.forPage(adding: [risk]))
        }
    }
}
