extension Substring {
    /// Returns the text around the first `separator`. `after` is nil if there is no separator.
    public func cut(at separator: Character) -> (before: Substring, after: Substring?) {
        guard let place = firstIndex(of: separator) else { return (self, nil) }
        return (self[..<place], self[index(after: place)...])
    }
}
