/// The tables of release 0.1.0. This migration is released, so it is never edited.
enum Version1: Migration {
    static func apply(to database: Database) throws { try database.execute(script: script) }

    // Where `token` is part of a key, the coin's is the empty string.
    private static let script: String = """
        CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;
        CREATE TABLE networks (
            name TEXT PRIMARY KEY COLLATE NOCASE, chain_id INTEGER NOT NULL, symbol TEXT NOT NULL,
            urls TEXT NOT NULL, explorer_api TEXT, proxy TEXT) STRICT;
        CREATE TABLE wallets (name TEXT PRIMARY KEY COLLATE NOCASE, pairing TEXT NOT NULL) STRICT;
        CREATE TABLE addresses (
            wallet TEXT NOT NULL COLLATE NOCASE REFERENCES wallets ON UPDATE CASCADE ON DELETE CASCADE,
            position INTEGER NOT NULL, address TEXT NOT NULL, path TEXT, PRIMARY KEY (wallet, position)) STRICT;
        CREATE INDEX addresses_by_address ON addresses (address);
        CREATE TABLE contacts (name TEXT PRIMARY KEY COLLATE NOCASE, address TEXT NOT NULL) STRICT;
        CREATE TABLE tokens (
            chain_id INTEGER NOT NULL, address TEXT NOT NULL, symbol TEXT NOT NULL, decimals INTEGER NOT NULL,
            PRIMARY KEY (chain_id, address)) STRICT;

        CREATE TABLE payments (
            id TEXT PRIMARY KEY, chain_id INTEGER NOT NULL, sender TEXT NOT NULL, nonce INTEGER NOT NULL,
            path TEXT, fingerprint TEXT, claims TEXT NOT NULL, batch TEXT COLLATE NOCASE, round INTEGER NOT NULL,
            surcharge TEXT NOT NULL, state TEXT NOT NULL, is_discarded INTEGER NOT NULL, is_released INTEGER NOT NULL,
            pooled TEXT, landed_hash TEXT, landed_block INTEGER, is_final INTEGER NOT NULL,
            is_sign_only INTEGER NOT NULL, former_batches TEXT NOT NULL) STRICT;
        CREATE INDEX payments_by_nonce ON payments (chain_id, sender, nonce);
        CREATE INDEX payments_by_batch ON payments (batch);
        CREATE TABLE attempts (
            payment TEXT NOT NULL REFERENCES payments, position INTEGER NOT NULL, id TEXT NOT NULL,
            unsigned TEXT NOT NULL, is_cancel INTEGER NOT NULL, is_replacement INTEGER NOT NULL,
            is_chosen INTEGER NOT NULL, signature TEXT, hash TEXT, PRIMARY KEY (payment, position)) STRICT;
        CREATE INDEX attempts_by_id ON attempts (id);
        CREATE INDEX attempts_by_hash ON attempts (hash);
        CREATE TABLE messages (
            id TEXT PRIMARY KEY, request TEXT NOT NULL, signature TEXT, is_discarded INTEGER NOT NULL) STRICT;

        CREATE TABLE sites (
            origin TEXT PRIMARY KEY, wallet TEXT NOT NULL COLLATE NOCASE, position INTEGER NOT NULL, chain_id INTEGER,
            FOREIGN KEY (wallet, position) REFERENCES addresses ON UPDATE CASCADE ON DELETE CASCADE) STRICT;
        CREATE TABLE site_calls (
            ticket TEXT PRIMARY KEY, origin TEXT NOT NULL, title TEXT, chain_id INTEGER NOT NULL, method TEXT NOT NULL,
            digest TEXT NOT NULL, parameters TEXT, review TEXT, draft TEXT, refusal TEXT,
            is_answered INTEGER NOT NULL) STRICT;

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
