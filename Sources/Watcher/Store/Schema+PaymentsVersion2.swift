extension Schema {
    static let paymentsVersion2: String = """
        ALTER TABLE payments ADD COLUMN short_amount TEXT;
        CREATE INDEX payments_unfinished ON payments (chain_id, sender, nonce) WHERE NOT is_final;
        CREATE INDEX payments_outstanding ON payments (chain_id, sender, nonce)
            WHERE NOT (is_final AND (state = 'confirmed' OR is_discarded));
        CREATE INDEX attempts_delegating ON attempts (payment) WHERE unsigned GLOB '0x04*';
        """
}
