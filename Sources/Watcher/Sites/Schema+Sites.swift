extension Schema {
    /// A site goes with its wallet, so a new wallet under an old name is not shown to it.
    static let sites: String = """
        CREATE TABLE sites (
            origin TEXT PRIMARY KEY, wallet TEXT NOT NULL COLLATE NOCASE, position INTEGER NOT NULL, chain_id INTEGER,
            FOREIGN KEY (wallet, position) REFERENCES addresses ON UPDATE CASCADE ON DELETE CASCADE) STRICT;
        CREATE TABLE site_calls (
            ticket TEXT PRIMARY KEY, origin TEXT NOT NULL, title TEXT, chain_id INTEGER NOT NULL, method TEXT NOT NULL,
            digest TEXT NOT NULL, parameters TEXT, review TEXT, draft TEXT, refusal TEXT,
            is_answered INTEGER NOT NULL) STRICT;
        """
}
