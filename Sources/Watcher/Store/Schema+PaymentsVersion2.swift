extension Schema {
    static let paymentsVersion2: String = """
        CREATE INDEX payments_unfinished ON payments (chain_id, sender, nonce) WHERE NOT is_final;
        """
}
