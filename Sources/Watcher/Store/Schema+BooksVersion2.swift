extension Schema {
    static let booksVersion2: String = """
        CREATE INDEX checkpoints_unreconciled ON checkpoints (chain_id, block) WHERE remainder IS NULL;
        CREATE INDEX checkpoints_with_remainder ON checkpoints (chain_id, block) WHERE remainder <> '0';
        CREATE INDEX movements_by_token ON movements (chain_id, address, token, block) WHERE token IS NOT NULL;
        CREATE INDEX movements_of_coin ON movements (chain_id, address, block) WHERE token IS NULL OR fee IS NOT NULL;
        CREATE INDEX nonce_uses_by_hash ON nonce_uses (hash);
        CREATE TABLE log_cursors (
            chain_id INTEGER NOT NULL, address TEXT NOT NULL, next_block INTEGER NOT NULL, withheld_from INTEGER,
            PRIMARY KEY (chain_id, address)) STRICT;
        CREATE TABLE account_codes (
            chain_id INTEGER NOT NULL, address TEXT NOT NULL REFERENCES watched ON DELETE CASCADE,
            block INTEGER NOT NULL, code_hash TEXT NOT NULL, PRIMARY KEY (address, chain_id, block)) STRICT;
        CREATE TABLE unverified_nonces (
            chain_id INTEGER NOT NULL, address TEXT NOT NULL REFERENCES watched ON DELETE CASCADE,
            nonce INTEGER NOT NULL, block INTEGER NOT NULL, PRIMARY KEY (chain_id, address, nonce)) STRICT;
        CREATE TABLE alarm_checks (
            chain_id INTEGER PRIMARY KEY, block INTEGER NOT NULL, checked_at INTEGER NOT NULL) STRICT;
        """
}
