import Codecs
import Screens
import Testing

@Test func storedReviewIsShownAsItWasStored() throws {
    let stored: String = """
        {"summary":"Send 1 ETH to \\\\u{202e}Kim.","lines":[{"label":"Nonce","value":"7"}],"findings":[\
        {"code":"may-pay-twice","severity":"danger","message":"It was sent."},\
        {"code":"nonce-gap","severity":"warning","message":"It must wait."}]}
        """
    let card = try ReviewCard(json: JSON(parsing: Bytes(stored.utf8)))
    #expect(String(decoding: card.json.compact, as: UTF8.self) == stored)
}
