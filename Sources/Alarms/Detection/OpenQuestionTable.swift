import Books
import Ethereum
import Platform

/// The open questions are stored, so that a sync that is killed cannot leave one unjudged.
struct OpenQuestionTable {
    let books: Books

    func add(_ questions: [OpenQuestion]) throws {
        for question in questions {
            let (nonce, fall): (UInt64?, OpenQuestion.Fall?) =
                switch question.subject {
                case .nonce(let nonce): (nonce, nil)
                case .fall(let fall): (nil, fall)
                }
            try books.database.run(
                """
                INSERT INTO open_questions (
                    chain_id, address, block, asked_at, nonce, token, after_block, amount_before, amount_now)
                SELECT ?, address, ?, ?, ?, ?, ?, ?, ? FROM watched WHERE address = ?
                """, books.chainID, question.block, Clock.now, nonce, fall?.asset, fall?.after, fall?.before, fall?.now,
                question.address)
        }
    }

    /// The questions about changes that were seen by this block, each with its row's id.
    func all(upTo block: UInt64) throws -> [(id: Int, question: OpenQuestion)] {
        let sql: String = """
            SELECT id, address, block, asked_at, nonce, token, after_block, amount_before, amount_now
            FROM open_questions WHERE chain_id = ? AND block <= ? ORDER BY id
            """
        return try books.database.rows(sql, books.chainID, block) { row in
            let (id, address, block, askedAt): (Int, Address, UInt64, UInt64) =
                try (row.next(), row.next(), row.next(), row.next())
            let nonce: UInt64? = try row.next()
            let subject: OpenQuestion.Subject =
                try nonce.map { .nonce($0) }
                ?? .fall(OpenQuestion.Fall(asset: row.next(), after: row.next(), before: row.next(), now: row.next()))
            return (id, OpenQuestion(address: address, subject: subject, block: block, askedAt: askedAt))
        }
    }

    func remove(_ ids: [Int]) throws {
        for id in ids { try books.database.run("DELETE FROM open_questions WHERE id = ?", id) }
    }

    /// Closes the question about a nonce that our own transaction is seen to have used.
    func close(nonce: UInt64, of address: Address) throws {
        try books.database.run(
            "DELETE FROM open_questions WHERE chain_id = ? AND address = ? AND nonce = ?", books.chainID, address, nonce
        )
    }
}
