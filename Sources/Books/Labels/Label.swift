/// What a person has said of an entry afterwards.
package struct Label: Equatable, Sendable {
    package var category: String?
    /// It is shown in place of the draft's memo.
    package var memo: String?

    package init(category: String? = nil, memo: String? = nil) {
        self.category = category
        self.memo = memo
    }
}
