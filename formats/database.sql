-- The schema of the watcher's database. database.md explains it.
PRAGMA application_id = 0x63707761;
PRAGMA user_version = 2;

CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;

CREATE TABLE networks (
    name TEXT PRIMARY KEY COLLATE NOCASE, chain_id INTEGER NOT NULL, symbol TEXT NOT NULL,
    urls TEXT NOT NULL, explorer_api TEXT, proxy TEXT) STRICT;

CREATE TABLE network_rules (
    network TEXT PRIMARY KEY COLLATE NOCASE REFERENCES networks ON DELETE CASCADE,
    declares_amsterdam INTEGER NOT NULL, fee_cap TEXT) STRICT;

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

ALTER TABLE payments ADD COLUMN short_amount TEXT;
CREATE INDEX payments_unfinished ON payments (chain_id, sender, nonce) WHERE NOT is_final;
CREATE INDEX payments_outstanding ON payments (chain_id, sender, nonce)
    WHERE NOT (is_final AND (state = 'confirmed' OR is_discarded));
CREATE INDEX attempts_delegating ON attempts (payment) WHERE unsigned GLOB '0x04*';
ALTER TABLE payments ADD COLUMN reference TEXT COLLATE NOCASE;
ALTER TABLE payments ADD COLUMN recipient TEXT;
ALTER TABLE payments ADD COLUMN recipient_ends INTEGER;
ALTER TABLE payments ADD COLUMN token TEXT;
ALTER TABLE payments ADD COLUMN amount TEXT;
CREATE INDEX payments_by_reference ON payments (chain_id, reference) WHERE reference IS NOT NULL;
CREATE INDEX payments_by_transfer ON payments (chain_id, recipient_ends, recipient, amount, token, nonce);
ALTER TABLE payments ADD COLUMN ran_out_of_gas INTEGER NOT NULL DEFAULT 0;
ALTER TABLE payments ADD COLUMN first_drafted INTEGER NOT NULL DEFAULT 0;
ALTER TABLE payments ADD COLUMN last_drafted INTEGER NOT NULL DEFAULT 0;
CREATE INDEX payments_by_draft_order ON payments (last_drafted);
CREATE INDEX payments_by_transfer_and_draft_order
    ON payments (chain_id, recipient_ends, recipient, amount, token, last_drafted);
CREATE INDEX payments_unnoticed ON payments (chain_id, sender, nonce)
    WHERE NOT is_released AND (state = 'unknown' OR is_discarded AND state = 'confirmed');
CREATE INDEX payments_taken_over ON payments (chain_id, sender, nonce) WHERE former_batches != '[]';
CREATE INDEX contacts_by_ends ON contacts (substr(address, 3, 4) || substr(address, 39));
CREATE INDEX addresses_by_ends ON addresses (substr(address, 3, 4) || substr(address, 39));
ALTER TABLE restored_nonces ADD COLUMN first_unsettled INTEGER;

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
CREATE TABLE open_questions (
    id INTEGER PRIMARY KEY, chain_id INTEGER NOT NULL,
    address TEXT NOT NULL REFERENCES watched ON DELETE CASCADE,
    block INTEGER NOT NULL, asked_at INTEGER NOT NULL, nonce INTEGER, token TEXT, after_block INTEGER,
    amount_before TEXT, amount_now TEXT) STRICT;
CREATE TABLE alarm_checks (
    chain_id INTEGER PRIMARY KEY, block INTEGER NOT NULL, checked_at INTEGER NOT NULL) STRICT;

CREATE TABLE safes (
    chain_id INTEGER NOT NULL, address TEXT NOT NULL REFERENCES watched ON DELETE CASCADE, creation TEXT,
    state TEXT, block INTEGER NOT NULL, PRIMARY KEY (address, chain_id)) STRICT;
CREATE TABLE safe_transactions (
    hash TEXT PRIMARY KEY, id TEXT NOT NULL, chain_id INTEGER NOT NULL, safe TEXT NOT NULL,
    nonce INTEGER NOT NULL, content TEXT NOT NULL, owners TEXT NOT NULL, threshold INTEGER NOT NULL,
    first_block INTEGER NOT NULL, landed_hash TEXT, landed_block INTEGER, is_final INTEGER NOT NULL,
    is_replaced INTEGER NOT NULL, is_outstanding INTEGER NOT NULL, is_unnoticed INTEGER NOT NULL) STRICT;
CREATE INDEX safe_transactions_by_nonce ON safe_transactions (chain_id, safe, nonce);
CREATE INDEX safe_transactions_unfinished ON safe_transactions (chain_id) WHERE NOT is_final;
CREATE INDEX safe_transactions_by_landing ON safe_transactions (landed_hash);
CREATE INDEX safe_transactions_unsettled ON safe_transactions (chain_id, safe)
    WHERE NOT is_final OR is_unnoticed;
CREATE INDEX safe_transactions_outstanding ON safe_transactions (chain_id) WHERE is_outstanding;
CREATE TABLE safe_rows (
    hash TEXT NOT NULL REFERENCES safe_transactions, position INTEGER NOT NULL, claims TEXT NOT NULL,
    batch TEXT COLLATE NOCASE, round INTEGER NOT NULL, former_batches TEXT NOT NULL,
    first_drafted INTEGER NOT NULL, last_drafted INTEGER NOT NULL, is_discarded INTEGER NOT NULL,
    is_released INTEGER NOT NULL, state TEXT NOT NULL, short_amount TEXT, reference TEXT COLLATE NOCASE,
    recipient TEXT, token TEXT, amount TEXT, PRIMARY KEY (hash, position)) STRICT;
CREATE INDEX safe_rows_by_batch ON safe_rows (batch);
CREATE INDEX safe_rows_by_draft_order ON safe_rows (last_drafted);
CREATE INDEX safe_rows_by_reference ON safe_rows (reference) WHERE reference IS NOT NULL;
CREATE INDEX safe_rows_by_transfer ON safe_rows (recipient, token, amount, last_drafted);
CREATE INDEX safe_rows_taken_over ON safe_rows (hash) WHERE former_batches != '[]';
CREATE TABLE recovered_signatures (
    id TEXT PRIMARY KEY, signing_hash TEXT NOT NULL, signer TEXT NOT NULL, summary TEXT) STRICT;
CREATE INDEX recovered_signatures_by_hash ON recovered_signatures (signing_hash);
CREATE INDEX recovered_summaries ON recovered_signatures (signer) WHERE summary IS NOT NULL;
CREATE TABLE awaited_exports (
    chain_id INTEGER NOT NULL, code TEXT NOT NULL, last_signing TEXT, PRIMARY KEY (chain_id, code)) STRICT;
CREATE TABLE awaited_batches (
    name TEXT NOT NULL COLLATE NOCASE, chain_id INTEGER NOT NULL, PRIMARY KEY (name, chain_id)) STRICT;
CREATE TABLE safe_requests (id TEXT PRIMARY KEY, hash TEXT NOT NULL REFERENCES safe_transactions) STRICT;
CREATE TABLE safe_signatures (
    hash TEXT NOT NULL REFERENCES safe_transactions, owner TEXT NOT NULL, signature TEXT NOT NULL,
    PRIMARY KEY (hash, owner)) STRICT;
CREATE TABLE safe_executions (
    hash TEXT NOT NULL REFERENCES safe_transactions, payment TEXT NOT NULL,
    PRIMARY KEY (hash, payment)) STRICT;
CREATE INDEX safe_executions_by_payment ON safe_executions (payment);
CREATE TABLE safe_baselines (
    chain_id INTEGER NOT NULL, address TEXT NOT NULL REFERENCES watched ON DELETE CASCADE,
    block INTEGER NOT NULL, state TEXT NOT NULL, asked_at INTEGER,
    PRIMARY KEY (address, chain_id, block)) STRICT;
CREATE TABLE safe_nonce_uses (
    chain_id INTEGER NOT NULL, safe TEXT NOT NULL, nonce INTEGER NOT NULL, block INTEGER NOT NULL,
    hash TEXT NOT NULL, own_safe_tx_hash TEXT, PRIMARY KEY (chain_id, safe, nonce)) STRICT;
ALTER TABLE movements ADD COLUMN safe_tx_hash TEXT;
ALTER TABLE movements ADD COLUMN safe_row INTEGER;
CREATE TABLE proofs (id TEXT PRIMARY KEY, content TEXT NOT NULL) STRICT;
CREATE TABLE group_members (
    name TEXT NOT NULL COLLATE NOCASE,
    wallet TEXT NOT NULL COLLATE NOCASE REFERENCES wallets ON UPDATE CASCADE ON DELETE CASCADE,
    PRIMARY KEY (name, wallet)) STRICT;
CREATE TABLE prices (
    is_imported INTEGER NOT NULL, chain_id INTEGER NOT NULL, asset TEXT NOT NULL, currency TEXT NOT NULL,
    day INTEGER NOT NULL, price TEXT NOT NULL, source TEXT NOT NULL, round_id TEXT, updated_at INTEGER,
    is_final INTEGER NOT NULL, PRIMARY KEY (is_imported, chain_id, asset, currency, day)) STRICT, WITHOUT ROWID;
CREATE TABLE labels (
    chain_id INTEGER NOT NULL, entry TEXT NOT NULL, category TEXT, memo TEXT,
    PRIMARY KEY (chain_id, entry)) STRICT;
CREATE TABLE former_names (
    name TEXT NOT NULL, address TEXT NOT NULL, chain_ids TEXT NOT NULL, is_own INTEGER NOT NULL,
    until INTEGER NOT NULL) STRICT;
ALTER TABLE contacts ADD COLUMN chain_ids TEXT NOT NULL DEFAULT '[]';
