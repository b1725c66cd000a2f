import Codecs
import Failures
import Payments
import Review
import Screens

/// The result of drafting for the page or a dapp. Neither can give `--allow`, so a danger asks for consent instead.
enum DraftOutcome {
    case drafted(Draft)
    /// Nothing was stored. The review, for the page, names the dangers that need consent.
    case awaitingConsent(review: ReviewCard)

    init(options: DraftOptions, draft: (DraftOptions) throws -> Draft) throws {
        var preview: DraftOptions = options
        preview.isDryRun = true
        preview.allowed = Set(Finding.Code.allCases).subtracting([.simulationFailed])
        do {
            self = .drafted(try draft(options))
        } catch let failure as Failure where failure.code == .danger {
            self = .awaitingConsent(review: try draft(preview).review.briefCard())
        } catch let failure as Failure where failure.code == .mayPayTwice {
            let risk = Finding(.mayPayTwice, failure.reason + ".")
            self = .awaitingConsent(review: try draft(preview).review.briefCard(adding: [risk]))
        }
    }
}
