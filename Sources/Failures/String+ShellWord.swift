extension String {
    /// The text as one word of a command that the reader is to run.
    public var asShellWord: String {
        allSatisfy { $0.isLetter || $0.isNumber || "-_./".contains($0) } ? self : "'\(replacing("'", with: "'\\''"))'"
    }
}
