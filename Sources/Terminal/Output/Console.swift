import Codecs
import Failures
import Platform

/// Standard output carries a command's result, and standard error everything else.
package struct Console: Sendable {
    package let isJSON: Bool
    private let isPaged: Bool

    init(given isGiven: (Option) -> Bool) {
        isJSON = isGiven(.json)
        isPaged = isGiven(.page) && !isGiven(.yes)
    }

    package var layout: Layout {
        let window: WindowSize? = WindowSize(of: .standardError) ?? WindowSize(of: .standardOutput)
        return Layout(width: min(window?.columns ?? 80, 100))
    }

    /// Prints the result for a program or for a person, as `--json` says.
    package func result(_ json: @autoclosure () throws -> JSON, _ lines: @autoclosure () throws -> [Line]) throws {
        try isJSON ? Descriptor.standardOutput.write(json().pretty) : write(lines(), to: .standardOutput)
    }

    package func result(_ json: JSON, saying sentence: String) throws {
        try result(json, layout.paragraph(sentence))
    }

    package func note(_ lines: [Line]) {
        // There is nowhere left to report that standard error is closed, and the work must not stop half-way for it.
        try? write(lines, to: .standardError)
    }

    package func note(_ sentence: String) { note(layout.paragraph(sentence)) }
    package func warn(_ sentence: String) { note(layout.paragraph("Warning: " + sentence, style: .warning)) }

    /// Replaces the last progress line on a terminal, and says nothing to a file. A nil text clears the line.
    package func progress(_ text: String?) {
        guard Descriptor.standardError.takesEscapes else { return }
        try? Descriptor.standardError.write("\r\u{1b}[K" + (text ?? "").escaped.prefix(layout.width - 1))
    }

    private func write(_ lines: [Line], to stream: Descriptor) throws {
        guard isPaged, stream.isTerminal, let pager = TTY().flatMap({ Pager(lines, on: $0) }) else {
            if stream === Descriptor.standardError, stream.isTerminal { Pager.remember(lines) }
            return try stream.write(lines)
        }
        _ = try pager.read()
    }

    func report(_ failure: Failure, advice: [Line]) {
        guard failure != .closedPipe else { return }
        progress(nil)
        note(failure.lines + advice)
        guard isJSON else { return }
        try? Descriptor.standardOutput.write(failure.json.pretty)
    }
}

extension Failure {
    /// A cause may list several things, one to a line. The indent keeps them from passing for other output.
    package var lines: [Line] {
        let causes: [Substring] = "error: \(cause).".split(separator: "\n")
        return causes.enumerated().map { Line(($0 == 0 ? "" : "  ") + $1, style: .danger) } + [Line("\(remedy.text).")]
    }
}

extension Descriptor {
    fileprivate var takesEscapes: Bool { isTerminal && Environment.value("TERM") != "dumb" }

    package func write(_ lines: [Line]) throws {
        let inColour: Bool = takesEscapes && Environment.value("NO_COLOR") == nil
        var text: String = ""
        for line in lines { line.render(into: &text, inColour: inColour) }
        try write(text)
    }
}
