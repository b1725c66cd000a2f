import Envelope
import Ethereum

/// What a review found in a request that is itself a Safe transaction, or the execution of one.
package struct SafeReading: Sendable {
    /// A row is one call of the Safe: each call of its batch, or else its only call.
    package struct Row: Sendable {
        package let call: SafeCall
        package let claims: Claims.Row
        package let findings: [Finding]
        /// This locates the row's part of the review's outflows.
        package let outflows: Range<Int>
        /// This locates the row's part of the review's lines, once they are written.
        let lines: Range<Int>

        /// This is nil unless the call is one plain transfer, which a delegatecall never is.
        package var transfer: Transfer? { call.operation == 0 ? Transfer(call.call) : nil }
    }

    package let use: SafeUse
    package internal(set) var rows: [Row] = []
}

extension Review {
    /// Gives the index of the row that each outflow belongs to, or nil for one that belongs to none.
    package var rowOfEachOutflow: [Int?] {
        var result = [Int?](repeating: nil, count: outflows.count)
        for (index, row) in (safeReading?.rows ?? []).enumerated() {
            for place in row.outflows.clamped(to: result.indices) { result[place] = index }
        }
        return result
    }

    /// The text, with the lines of each row apart from the rest.
    package var textByRow: (rows: [[Field]], rest: [Field]) {
        let inspection = Inspection(request, directory: directory, keepsText: true)
        let lines: [Field] = inspection.lines
        let ranges: [Range<Int>] = (inspection.safeReading?.rows ?? []).map { $0.lines.clamped(to: lines.indices) }
        let inRows = Set(ranges.joined())
        let rest: [Field] = lines.indices.filter { !inRows.contains($0) }.map { lines[$0] }
        return (ranges.map { Array(lines[$0]) }, rest)
    }

    /// Says what one row does, as if the Safe were an account that sends it.
    package func summary(of row: SafeReading.Row) -> String {
        let alone = Transaction(
            kind: .feeMarket, chainID: chainID, nonce: 0, call: row.call.call, gas: 0, fees: .init(cap: 0, tip: 0))
        let request = Request(from: safeReading?.use.safe, payload: .transaction(alone))
        return Inspection(request, directory: directory, keepsText: true).summary
    }
}

extension Claims.Row {
    /// Lists each claim, marked as unverified.
    package var fields: [Review.Field] { Claims(memo: memo, reference: reference, payout: payout).fields }
}
