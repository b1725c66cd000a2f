import Envelope
import Ethereum

extension Schema {
    static let paymentsVersion2: String = """
        ALTER TABLE payments ADD COLUMN short_amount TEXT;
        CREATE INDEX payments_unfinished ON payments (chain_id, sender, nonce) WHERE NOT is_final;
        CREATE INDEX payments_outstanding ON payments (chain_id, sender, nonce)
            WHERE NOT (is_final AND (state = 'confirmed' OR is_discarded));
        CREATE INDEX attempts_delegating ON attempts (payment) WHERE unsigned GLOB '0x04*';
        ALTER TABLE payments ADD COLUMN reference TEXT;
        ALTER TABLE payments ADD COLUMN recipient TEXT;
        ALTER TABLE payments ADD COLUMN recipient_ends INTEGER;
        ALTER TABLE payments ADD COLUMN token TEXT;
        ALTER TABLE payments ADD COLUMN amount TEXT;
        CREATE INDEX payments_by_reference ON payments (chain_id, reference) WHERE reference IS NOT NULL;
        CREATE INDEX payments_by_transfer ON payments (chain_id, recipient_ends, recipient, amount, token, nonce);
        CREATE INDEX payments_unnoticed ON payments (chain_id, sender, nonce)
            WHERE NOT is_released AND (state = 'unknown' OR is_discarded AND state = 'confirmed');
        CREATE INDEX payments_taken_over ON payments (chain_id, sender, nonce) WHERE former_batches != '[]';
        CREATE INDEX contacts_by_ends ON contacts (substr(address, 3, 4) || substr(address, 39));
        CREATE INDEX addresses_by_ends ON addresses (substr(address, 3, 4) || substr(address, 39));
        ALTER TABLE restored_nonces ADD COLUMN first_unsettled INTEGER;
        """

    /// Fills the columns that version 2 adds to `payments`. SQL cannot, since it would have to decode transactions.
    static func fillPaymentsVersion2(in database: Database) throws {
        let sql: String =
            "SELECT payments.id, claims, unsigned FROM payments JOIN attempts ON payment = payments.id AND position = 0"
        let rows: [(id: String, reference: String?, transfer: Transfer?)] = try database.rows(sql) { row in
            let id: String = try row.next()
            let claims: Claims = try row.next(Claims.init(json:))
            let transaction: Transaction = try row.next()
            return (id, claims.reference, transaction.authorizations.isEmpty ? Transfer(transaction.call) : nil)
        }
        for (id, reference, transfer) in rows {
            try database.run(
                "UPDATE payments SET reference = ?, recipient = ?, recipient_ends = ?, token = ?, amount = ? WHERE id = ?",
                reference,
                transfer?.recipient, transfer?.recipient.ends, transfer?.token, transfer?.amount, id)
        }
    }
}
