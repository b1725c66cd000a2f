import Codecs
import Failures
import Review
import Screens
import Terminal

extension Invocation {
    /// Shows `screen`, has each danger's code typed unless `--allow` gave it, and then asks `question`, if there is
    /// one. Returns the codes that the person has accepted.
    func accept(_ findings: [Finding], shown screen: [Line], question: String?) throws -> Set<Finding.Code> {
        var allowed: Set<Finding.Code> = try allowedCodes()
        let dangers: [Finding] = findings.dangers(beyond: allowed)
        if !dangers.isEmpty, has(.yes) || dangers.contains(where: { $0.code == .policy }) {
            console.note(screen)
            throw Failure.refusing(dangers)
        }
        var unshown: [Line] = screen
        for code in dangers.map(\.code).distinct {
            let answer: String = try ask(
                "To accept the danger, type \(code.rawValue): ", after: unshown,
                otherwise: "To accept the danger, add --yes --allow \(code.rawValue)")
            guard answer == code.rawValue else { throw Failure.refusing(dangers.filter { !allowed.contains($0.code) }) }
            allowed.insert(code)
            unshown = []
        }
        if let question { try confirm(question, after: unshown) } else { console.note(unshown) }
        return allowed
    }
}
