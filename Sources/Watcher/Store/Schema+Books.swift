// In these tables the coin's `token` is the empty string where it is part of a key.
extension Schema {
    static let holdings: String = """
        CREATE TABLE last_balances (
            chain_id INTEGER NOT NULL, address TEXT NOT NULL, token TEXT NOT NULL, block INTEGER NOT NULL,
            read_at INTEGER NOT NULL, amount TEXT NOT NULL,
            PRIMARY KEY (chain_id, address, token)) STRICT, WITHOUT ROWID;
        CREATE TABLE listed_tokens (
            chain_id INTEGER NOT NULL, address TEXT NOT NULL, symbol TEXT NOT NULL, decimals INTEGER NOT NULL,
            name TEXT NOT NULL, PRIMARY KEY (chain_id, address)) STRICT;
        CREATE TABLE seen_tokens (
            chain_id INTEGER NOT NULL, address TEXT NOT NULL, symbol TEXT NOT NULL, decimals INTEGER NOT NULL,
            is_nft INTEGER NOT NULL, PRIMARY KEY (chain_id, address)) STRICT;
        CREATE TABLE leads (
            chain_id INTEGER NOT NULL, owner TEXT NOT NULL, kind TEXT NOT NULL, contract TEXT NOT NULL,
            spender TEXT NOT NULL, item TEXT NOT NULL, PRIMARY KEY (chain_id, owner, kind, contract, spender, item)) STRICT;
        CREATE TABLE lead_cursors (
            chain_id INTEGER NOT NULL, address TEXT NOT NULL, first_block INTEGER NOT NULL, next_block INTEGER NOT NULL,
            PRIMARY KEY (chain_id, address)) STRICT;
        """

    static let history: String = """
        CREATE TABLE watched (address TEXT PRIMARY KEY, added_at INTEGER NOT NULL) STRICT;
        CREATE TABLE watch_starts (
            chain_id INTEGER NOT NULL, address TEXT NOT NULL REFERENCES watched ON DELETE CASCADE,
            block INTEGER NOT NULL, PRIMARY KEY (address, chain_id)) STRICT;
        CREATE TABLE cursors (
            chain_id INTEGER NOT NULL, address TEXT NOT NULL, first_block INTEGER NOT NULL, next_block INTEGER NOT NULL,
            PRIMARY KEY (chain_id, address)) STRICT;
        CREATE TABLE blocks (
            chain_id INTEGER NOT NULL, block INTEGER NOT NULL, hash TEXT NOT NULL, time INTEGER NOT NULL,
            PRIMARY KEY (chain_id, block)) STRICT;
        CREATE TABLE movements (
            chain_id INTEGER NOT NULL, time INTEGER NOT NULL, block INTEGER NOT NULL, position INTEGER NOT NULL,
            step INTEGER NOT NULL, part INTEGER NOT NULL, address TEXT NOT NULL, hash TEXT, token TEXT, item TEXT,
            sender TEXT NOT NULL, recipient TEXT NOT NULL, amount TEXT NOT NULL, fee TEXT, is_signed INTEGER NOT NULL,
            is_failed INTEGER NOT NULL, payment TEXT,
            PRIMARY KEY (chain_id, time, block, position, step, part, address)) STRICT, WITHOUT ROWID;
        CREATE INDEX movements_by_address ON movements (chain_id, address, time);
        CREATE TABLE checkpoints (
            chain_id INTEGER NOT NULL, address TEXT NOT NULL, token TEXT NOT NULL, block INTEGER NOT NULL,
            time INTEGER NOT NULL, amount TEXT NOT NULL, remainder TEXT,
            PRIMARY KEY (chain_id, address, token, block)) STRICT, WITHOUT ROWID;
        CREATE TABLE payees (
            ends INTEGER NOT NULL, address TEXT NOT NULL, PRIMARY KEY (ends, address)) STRICT, WITHOUT ROWID;
        """

    static let alarms: String = """
        CREATE TABLE nonce_counts (
            chain_id INTEGER NOT NULL, address TEXT NOT NULL REFERENCES watched ON DELETE CASCADE,
            block INTEGER NOT NULL, count INTEGER NOT NULL, PRIMARY KEY (address, chain_id, block)) STRICT;
        CREATE TABLE nonce_uses (
            chain_id INTEGER NOT NULL, address TEXT NOT NULL, nonce INTEGER NOT NULL, block INTEGER NOT NULL,
            hash TEXT NOT NULL, PRIMARY KEY (chain_id, address, nonce)) STRICT;
        CREATE TABLE allowances (
            chain_id INTEGER NOT NULL, owner TEXT NOT NULL, token TEXT NOT NULL, spender TEXT NOT NULL,
            block INTEGER NOT NULL, amount TEXT NOT NULL, PRIMARY KEY (chain_id, owner, token, spender, block)) STRICT;
        CREATE TABLE permit_uses (
            chain_id INTEGER NOT NULL, permit TEXT NOT NULL, purpose TEXT NOT NULL, block INTEGER NOT NULL,
            hash TEXT NOT NULL, PRIMARY KEY (chain_id, permit, purpose)) STRICT;
        CREATE TABLE alarms (
            id INTEGER PRIMARY KEY, chain_id INTEGER NOT NULL, address TEXT NOT NULL, cause TEXT NOT NULL,
            event TEXT NOT NULL, is_reported INTEGER NOT NULL DEFAULT 0, is_delivered INTEGER NOT NULL DEFAULT 0,
            is_cleared INTEGER NOT NULL DEFAULT 0, UNIQUE (chain_id, address, cause)) STRICT;
        CREATE TABLE restored_nonces (
            chain_id INTEGER NOT NULL, address TEXT NOT NULL, count INTEGER NOT NULL, is_acknowledged INTEGER NOT NULL,
            was_unmoved INTEGER NOT NULL, PRIMARY KEY (chain_id, address)) STRICT;
        """
}
