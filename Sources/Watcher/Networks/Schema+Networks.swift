extension Schema {
    static let networksVersion2: String = """
        CREATE TABLE network_rules (
            network TEXT PRIMARY KEY COLLATE NOCASE REFERENCES networks ON DELETE CASCADE,
            declares_amsterdam INTEGER NOT NULL, fee_cap TEXT) STRICT;
        """
}
