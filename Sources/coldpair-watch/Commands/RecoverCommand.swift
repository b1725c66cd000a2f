import Alarms
import Books
import Codecs
import Exports
import Failures
import Platform
import Reports
import Terminal
import Watcher

extension Option {
    fileprivate static let code = Option(
        "--code", "CODE", repeats: true, help: "The check code that a signer has shown, once for each export")
}

extension Command {
    static let recover = Command(
        "recover", ["INPUT..."],
        summary: "Rebuild a lost watcher, or bring an old backup up to date, from the signers' exports",
        options: [.code, .fromBlock, .skipScan, .fullScan], example: "cfo.json ceo.json"
    ) { invocation in
        let console: Console = invocation.console
        let options: SyncOptions = try invocation.syncOptions()
        let exports = SignerExports(try invocation.arguments.flatMap(SignerExports.Source.read))
        let isVerified: Bool = try invocation.verify(exports)
        let recovery = try Recovery(from: exports, in: invocation.sessions(invocation.store()), options: options) {
            console.note($0.flatMap { $0.lines(console.layout) })
        }
        for gap in recovery.gaps { console.warn(gap.message) }
        for failure in recovery.failures {
            console.warn("The recovery did not finish, so run it again: \(failure.cause).")
        }
        // An alarm outranks any failure.
        let error: (code: FailureCode, message: String)? =
            recovery.alarms.first.map { (.alarm, $0.message) } ?? recovery.failures.first.map { ($0.code, $0.message) }
        let report = RecoveryReport(recovery, from: exports, isVerified: isVerified)
        try console.result(
            report.json.merging(error.map { .error($0.code, $0.message) } ?? [:]), report.lines(in: console.layout))
        if let error { throw Reported(error.code) }
    }
}

extension Invocation {
    /// Returns whether typed codes have shown the exports to be what the signers wrote. Without any, the person is asked.
    fileprivate func verify(_ exports: SignerExports) throws -> Bool {
        let codes: [CheckCode] = try withContext(Option.code.name) { try values(.code).map(CheckCode.init(parsing:)) }
        guard codes.isEmpty else {
            try exports.verify(against: codes)
            console.note(try exports.lines(in: console.layout))
            return true
        }
        let warning: [Line] = console.layout.paragraph(
            "No --code was given. If a check code is not the one that its signer has shown, the file was changed, "
                + "and may name a thief's address or excuse a theft.", style: .strong)
        try confirm("Is each check code the signer's?", after: exports.lines(in: console.layout) + warning)
        return false
    }
}

extension SignerExports.Source {
    /// A folder stands for its JSON files.
    fileprivate static func read(_ input: String) throws -> [Self] {
        let isFolder: Bool = Files.kind(of: input) == .folder
        let paths: [String] =
            isFolder ? try Files.visibleFiles(in: input).filter { $0.lowercased().hasSuffix(".json") } : [input]
        guard !paths.isEmpty else {
            throw Failure(.notFound, "\(input.escaped) holds no JSON file", next: "Give the exports' files")
        }
        return try paths.map { path in try Files.readJSON(path) { try Self($0, at: path) } }
    }
}
