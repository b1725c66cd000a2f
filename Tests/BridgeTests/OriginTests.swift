import Bridge
import Failures
import Testing

struct OriginTests {
    @Test(arguments: [
        ("local", "local"),
        ("HTTPS://App.Example.org:443/swap?a=b#c", "https://app.example.org"),
        ("http://app.example.org:443", "http://app.example.org:443"),
        ("http://[::1]:8080/", "http://[::1]:8080"),
    ])
    func readsWhatPeopleCopy(typed: String, expected: String) throws {
        #expect(try Origin(parsing: typed).description == expected)
    }

    @Test(arguments: [
        "", "null", "example.org", "file:///a", "https://", "https://a.org:65536", "https://a.org@b.org",
        "https://*.a.org", "https://\u{430}pp.example.org",
    ])
    func refusesWhatIsNoOrigin(typed: String) {
        #expect(throws: Failure.self) { try Origin(parsing: typed) }
    }

    @Test(arguments: ["local", "null", "https://a.org/", "https://A.org", "https://a.org:443", "chrome-extension://a"])
    func believesOnlyWhatABrowserWrites(stated: String) {
        #expect(Origin(statedByBrowser: stated) == nil)
    }
}
