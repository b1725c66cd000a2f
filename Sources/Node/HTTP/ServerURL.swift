import CCurl
import Codecs
import Failures

/// The address of a node, an explorer or a proxy. All but its host may be an API key, so only the host is ever shown.
package struct ServerURL: Equatable, Sendable, CustomStringConvertible {
    package static let webSchemes: [String] = ["http", "https"]
    package static let proxySchemes: [String] = ["socks5h", "socks5", "http", "https"]

    /// The whole URL, for dialling and for the store.
    package let text: String
    package let description: String
    let scheme: String
    private let host: String
    private let keys: [String]

    package init(_ text: String, schemes: [String] = webSchemes) throws {
        let notValid = Failure(.usage, "the URL is not valid", next: "Write it as \(schemes[0])://HOST:PORT")
        guard let parser = curl_url() else { throw Failure.outOfMemoryInCurl }
        defer { curl_url_cleanup(parser) }
        func part(_ which: CURLUPart) -> String? {
            var characters: UnsafeMutablePointer<CChar>?
            defer { curl_free(characters) }
            return curl_url_get(parser, which, &characters, 0) == CURLUE_OK
                ? characters.map { String(cString: $0) } : nil
        }

        guard text == text.escaped,
            curl_url_set(parser, CURLUPART_URL, text, UInt32(CURLU_NON_SUPPORT_SCHEME)) == CURLUE_OK,
            let scheme = part(CURLUPART_SCHEME), let host = part(CURLUPART_HOST)
        else { throw notValid }
        guard schemes.contains(scheme) else {
            throw Failure(
                .usage, "the URL's scheme is not one of \(schemes.joined(separator: ", "))", next: notValid.remedy)
        }
        self.text = text
        self.scheme = scheme
        self.host = host
        description = "\(scheme)://\(host)" + (part(CURLUPART_PORT).map { ":\($0)" } ?? "")
        keys = [CURLUPART_USER, CURLUPART_PASSWORD, CURLUPART_PATH, CURLUPART_QUERY].compactMap(part)
            .flatMap { $0.split { "/&=".contains($0) } }.filter { $0.count >= 6 }.map(String.init)
    }

    var isLoopback: Bool {
        host == "localhost" || host == "[::1]"
            || (host.hasPrefix("127.") && host.allSatisfy { $0.isNumber || $0 == "." })
    }

    /// Hides the URL's secrets in a server's message, since servers often quote the key that they were given.
    func redacting(_ message: String) -> String {
        keys.reduce(message) { $0.replacing($1, with: "[hidden]") }
    }
}

extension Failure {
    static let outOfMemoryInCurl = Failure(.system, "libcurl could not start", next: "Free some memory and try again")
}
