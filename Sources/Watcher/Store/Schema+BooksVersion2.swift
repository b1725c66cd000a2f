extension Schema {
    static let booksVersion2: String = """
        CREATE INDEX checkpoints_unreconciled ON checkpoints (chain_id, block) WHERE remainder IS NULL;
        """
}
