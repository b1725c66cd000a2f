import Failures

/// What the HTML files share. They load nothing and run nothing.
enum HTMLPage {
    /// All that comes before the body's content. `rules` add to the shared style.
    static func head(title: String, rules: String = "") -> String {
        """
        <!DOCTYPE html>
        <html lang="en"><head><meta charset="utf-8">
        <meta name="viewport" content="width=device-width, initial-scale=1">
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
        <title>\(title.html)</title>
        <style>\(style)\(rules)</style></head><body>
        """
    }

    private static let style: String = """

        body { max-width: 62rem; margin: 2.5rem auto; padding: 0 1.25rem; color: #1b2430; background: #fff;
          font: 14px/1.45 system-ui, sans-serif; font-variant-numeric: tabular-nums; }
        h1 { margin: 0; font-size: 1.7em; }
        h2 { margin: 2em 0 .6em; font-size: 1.1em; break-after: avoid; }
        table { width: 100%; border-collapse: collapse; }
        th { color: #566170; font-weight: 600; border-bottom: 1.5px solid #1b2430; }
        td { border-bottom: 1px solid #dde2e8; vertical-align: top; }
        th, td { padding: .45em .6em; text-align: left; }
        tr, figure { break-inside: avoid; }
        code, small { display: block; color: #566170; font-size: .8em; overflow-wrap: anywhere; }
        .party { color: inherit; font-size: .9em; }
        .number { text-align: right; }
        .wide { overflow-x: auto; }
        .summary { font-size: .9em; }
        .summary td:last-child { font-weight: 600; }
        .entries td:first-child, .entries small { white-space: nowrap; }
        .entries td:nth-child(3) { overflow-wrap: anywhere; }
        .in { color: #14663b; }
        .unexplained { color: #9a3412; font-weight: 600; }
        .quiet, footer { color: #566170; }
        footer { margin-top: 2em; font-size: .85em; }
        .charts { display: grid; grid-template-columns: repeat(auto-fill, minmax(19rem, 1fr)); gap: 1.5em 2em; }
        figure { margin: 0; }
        svg { width: 100%; }
        svg text { fill: #566170; font-size: 11px; }
        svg .rule { stroke: #dde2e8; }
        svg .area { fill: #e4edf9; }
        svg .line { fill: none; stroke: #1f5bb5; stroke-width: 1.75; }
        @page { margin: 15mm; }
        @media print { body { margin: 0; padding: 0; font-size: 10.5px; } .wide { overflow: visible; }
          .summary .number { overflow-wrap: anywhere; } }

        """
}

extension String {
    /// Outside text, escaped for an HTML element or attribute.
    var html: String {
        let special: [Unicode.Scalar] = ["&", "<", ">", "\"", "'"]
        return escaped.unicodeScalars.map { special.contains($0) ? "&#\($0.value);" : String($0) }.joined()
    }
}
