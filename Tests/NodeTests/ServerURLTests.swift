import Node
import TestSupport
import Testing

@Test(arguments: [
    ("https://node.example/v3/0123456789abcdef", "https://node.example"),
    ("http://user:hunter22@127.0.0.1:8545/?apikey=abcdef", "http://127.0.0.1:8545"),
    ("HTTP://[::1]:8545", "http://[::1]:8545"),
])
func aURLShowsOnlyItsHost(text: String, shown: String) throws {
    #expect(try ServerURL(text).description == shown)
}

@Test(arguments: [
    "", "127.0.0.1:8545", "file:///etc/passwd", "ws://node.example", "http://", "http://a\nb", "http://a:99999",
])
func onlyWebURLsAreTaken(text: String) {
    expectFailure(.usage) { try ServerURL(text) }
}
