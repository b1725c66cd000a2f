import Codecs
import Envelope
import Ethereum
import Failures
import Review
import Terminal
import Vault

/// Formats journal entries for `log`.
struct LogReport {
    let entries: [(number: Int, entry: JournalEntry)]
    let directory: ReviewIndex

    func json() throws -> JSON {
        let alternatives = JournalAlternatives(entries)
        let list: [JSON] = try entries.map { number, entry in
            let head: JSON = ["number": number, "time": Timestamp.text(entry.time)]
            switch entry.event {
            case .signature(let record):
                let claims: Claims = try record.claims()
                let notes: JSON = [
                    "memo": claims.memo, "batch": claims.batch,
                    "alternativeTo": alternatives.entry(countedFor: record.signing, number: number),
                ]
                return head.merging(json(of: record)).merging(notes.omittingNulls)
            case .change(let action, let text): return head.merging(["kind": action.rawValue, "text": text])
            }
        }
        return ["entries": list]
    }

    func csv() throws -> String {
        let alternatives = JournalAlternatives(entries)
        let header: [String] = [
            "number", "time", "kind", "from", "chain_id", "nonce", "hash", "reference", "accepted", "outflow", "to",
            "token", "symbol", "amount", "smallest_units", "text", "memo", "batch", "alternative_to",
        ]
        let rows: [[String]] = try entries.flatMap { number, entry -> [[String]] in
            let head: [String] = ["\(number)", Timestamp.text(entry.time) ?? ""]
            switch entry.event {
            case .signature(let record):
                let memos: [String?] = try record.outflows.isEmpty ? [record.claims().memo] : record.memosOfOutflows()
                let counted: Int? = alternatives.entry(countedFor: record.signing, number: number)
                let tail: [String] = [try record.claims().batch ?? "", text(counted)]
                return zip(self.rows(of: record), memos).map { head + $0 + [$1 ?? ""] + tail }
            case .change(let action, let text):
                return [head + [action.rawValue] + Array(repeating: "", count: 12) + [text, "", "", ""]]
            }
        }
        return ([header] + rows).map { CSV.line($0.map(\.escaped)) + "\n" }.joined()
    }

    func lines(in layout: Layout) -> [Line] {
        guard !entries.isEmpty else { return ["No entries."] }
        return entries.flatMap { number, entry -> [Line] in
            let head: String = "\(number)  \(Timestamp.text(entry.time) ?? "")"
            switch entry.event {
            case .signature(let record):
                return [Line("\(head)  \(record.kind.rawValue)", style: .strong)] + layout.fields(fields(of: record))
            case .change(let action, let text):
                return [Line("\(head)  \(action.rawValue)", style: .strong)] + layout.paragraph(text, indent: 2)
            }
        }
    }

    private func json(of record: SignatureRecord) -> JSON {
        let signing: PastRequest = record.signing
        let outflows: [JSON] = record.outflows.enumerated().map { index, outflow in
            let own: JSON = [
                "kind": outflow.kind.rawValue, "to": outflow.party, "token": outflow.asset.id,
                "amount": "\(outflow.amount)",
            ]
            let source: JSON = ["from": outflow.from, "reference": record.reference(ofOutflowAt: index)]
            return outflow.from == signing.from ? own : own.merging(source)
        }
        let common: JSON = [
            "kind": record.kind.rawValue, "from": signing.from, "chainId": signing.chainID, "nonce": signing.nonce,
            "to": record.to, "signingHash": signing.signingHash, "hash": record.transactionHash,
            "reference": signing.reference, "outflows": outflows, "accepted": record.accepted.map(\.rawValue),
        ]
        guard let use = signing.safeUse else { return common }
        let safe: JSON = [
            "address": use.safe, "role": use.role.rawValue, "nonce": use.nonce, "nonceClaimed": use.evidence == .claim,
        ]
        return common.merging(["safe": safe])
    }

    private func rows(of record: SignatureRecord) -> [[String]] {
        let signing: PastRequest = record.signing
        let note: String = signing.safeUse?.summary ?? ""
        func start(reference: String?) -> [String] {
            [
                record.kind.rawValue, "\(signing.from)", text(signing.chainID), text(signing.nonce),
                "\(record.transactionHash ?? signing.signingHash)", reference ?? "",
                record.accepted.map(\.rawValue).joined(separator: " "),
            ]
        }
        guard !record.outflows.isEmpty else {
            return [start(reference: signing.reference) + ["", text(record.to), "", "", "", "", note]]
        }
        return record.outflows.enumerated().map { index, outflow in
            let unit: Denomination? = outflow.kind == .nft ? nil : directory.denomination(of: outflow.asset)
            return start(reference: record.reference(ofOutflowAt: index)) + [
                outflow.kind.rawValue, text(outflow.party), text(outflow.asset.id.contract), unit?.symbol ?? "",
                unit?.number(outflow.amount) ?? "", "\(outflow.amount)", note,
            ]
        }
    }

    private func fields(of record: SignatureRecord) -> [(label: String, value: String)] {
        let signing: PastRequest = record.signing
        let outflows: [(String, String)] = record.outflows.enumerated().map { index, outflow in
            let party: String = outflow.party.map(directory.describe) ?? "a new contract"
            let amount: String =
                outflow.kind == .nft
                ? "\(outflow.amount) of the NFTs of \(text(outflow.asset.id.contract))"
                : directory.describe(outflow.amount, of: outflow.asset)
            let row: String? = signing.safeUse == nil ? nil : record.reference(ofOutflowAt: index)
            let reference: String = row.map { ", reference \($0.quoted)" } ?? ""
            return (outflow.kind == .allowance ? "Allows" : "Sends", "\(amount) to \(party)\(reference)")
        }
        let before: [(String, String)] = [
            ("From", "\(signing.from)"), ("Network", text(signing.chainID.map { Chain(id: $0).label })),
            ("Nonce", text(signing.nonce)), ("Safe", signing.safeUse?.summary ?? ""),
            ("To", outflows.isEmpty ? text(record.to) : ""),
        ]
        let after: [(String, String)] = [
            ("Reference", signing.reference ?? ""),
            ("Accepted", record.accepted.map(\.rawValue).joined(separator: ", ")),
            ("Hash", "\(record.transactionHash ?? signing.signingHash)"),
        ]
        return (before + outflows + after).filter { !$1.isEmpty }
    }

    private func text(_ value: (some CustomStringConvertible)?) -> String { value?.description ?? "" }
}

extension SafeUse {
    fileprivate var summary: String {
        let place: String = nonce.map { ", Safe nonce \($0)\(evidence == .claim ? " (unverified)" : "")" } ?? ""
        return "\(role.rawValue) for \(safe)\(place)"
    }
}
