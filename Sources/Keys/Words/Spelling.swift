import CUTF8Proc

/// Compares a typed word with a listed one, both in NFKD, where an accent follows its letter.
enum Spelling {
    enum Fit {
        case whole
        /// The typed word is the first four letters or more, which is all that a steel backup holds.
        case start
    }

    private static let shortestStart: Int = 4
    private static let accents: ClosedRange<UInt32> = 0x300...0x36f

    /// Returns nil if the words differ in more than accents left out and letters left off.
    static func fit(of typed: UnsafeRawBufferPointer, to word: UnsafeRawBufferPointer) -> Fit? {
        var rest = Scalars(word)
        var letterCount: Int = 0
        for scalar in Scalars(typed) {
            guard rest.next(where: { $0 == scalar || !accents.contains($0.value) }) == scalar else { return nil }
            if !accents.contains(scalar.value) { letterCount += 1 }
        }
        guard rest.next(where: { !accents.contains($0.value) }) != nil else { return .whole }
        return letterCount >= shortestStart ? .start : nil
    }
}

/// Reads UTF-8 where it lies, up to the end or the first fault.
struct Scalars: Sequence, IteratorProtocol {
    private let text: UnsafeRawBufferPointer
    private(set) var offset: Int = 0

    init(_ text: UnsafeRawBufferPointer) { self.text = text }

    mutating func next() -> Unicode.Scalar? {
        var value: Int32 = 0
        let length: Int = utf8proc_iterate(text.start + offset, text.count - offset, &value)
        guard length > 0 else { return nil }
        offset += length
        return Unicode.Scalar(UInt32(value))
    }

    mutating func next(where isWanted: (Unicode.Scalar) -> Bool) -> Unicode.Scalar? {
        while let scalar = next() {
            if isWanted(scalar) { return scalar }
        }
        return nil
    }
}
