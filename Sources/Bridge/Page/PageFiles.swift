import Codecs

/// The page, which is built into the program.
enum PageFiles {
    private static let script: String = "text/javascript; charset=utf-8"

    private static let files: [String: (type: String, content: Bytes)] = [
        "/page.css": ("text/css; charset=utf-8", PackageResources.page_css),
        "/icon.svg": ("image/svg+xml", PackageResources.icon_svg),
        "/page.js": (script, PackageResources.page_js),
        "/bridge.js": (script, PackageResources.bridge_js),
        "/dom.js": (script, PackageResources.dom_js),
        "/cards.js": (script, PackageResources.cards_js),
        "/review.js": (script, PackageResources.review_js),
        "/rows.js": (script, PackageResources.rows_js),
        "/answer.js": (script, PackageResources.answer_js),
        "/send.js": (script, PackageResources.send_js),
        "/consent.js": (script, PackageResources.consent_js),
        "/safes.js": (script, PackageResources.safes_js),
        "/payroll.js": (script, PackageResources.payroll_js),
        "/batches.js": (script, PackageResources.batches_js),
        "/explorer.js": (script, PackageResources.explorer_js),
    ]

    /// The secret is in the page's own text, which a browser shows to no other site.
    static func file(at path: String, secret: String) -> HTTPResponse? {
        guard path == "/" else { return files[path].map { HTTPResponse(type: $0.type, body: $0.content) } }
        let page: String = String(decoding: PackageResources.index_html, as: UTF8.self).replacing(
            "{{secret}}", with: secret)
        return HTTPResponse(type: "text/html; charset=utf-8", body: Bytes(page.utf8))
    }
}
