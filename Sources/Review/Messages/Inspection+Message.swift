import Codecs
import Envelope
import Ethereum
import Failures

extension Inspection {
    func inspect(message: Bytes, kind: String) {
        let text: String? = String(validating: message, as: UTF8.self)
        let signIns: [SignIn] = SignIn.all(in: String(decoding: message.prefix(Self.maxShownTextLength), as: UTF8.self))
        showSigner(as: "Signer")
        if !signIns.isEmpty {
            inspectSignIn(text, looselyReadAs: signIns)
        } else if Self.isHash(message) {
            say("Sign a bare hash, which may stand for anything.")
        } else {
            say(text == nil ? "Sign bytes that are not text." : "Sign the message below.")
        }
        // Some smart accounts execute signed bytes as an order, so the outflow of a binary message cannot be counted.
        if text == nil { markUncountable() }
        inspect(content: message)
        show("Kind", "\(kind), \(pluralized(message.count, "byte"))")
    }

    /// A Safe vouches for its message to any contract that asks, so signing bytes that are not text is as blind as
    /// signing a hash.
    func inspect(safeMessage content: Bytes) {
        markUncountable()
        if !Self.isHash(content), String(validating: content, as: UTF8.self) == nil {
            raise(.blindHash, "The message is not text. It may stand for an order that empties the Safe.")
        }
        inspect(content: content)
    }

    private func inspect(content: Bytes) {
        let isHash: Bool = Self.isHash(content)
        if isHash {
            raiseUncountable(
                .blindHash,
                "The message is only a hash. It may stand for a transaction that empties an account.")
        }
        guard !(isHash && content.count == 32), String(validating: content, as: UTF8.self) != nil else {
            return show("Message (hex)", describe(content))
        }
        // Each line stands behind a bar, so that none can pass for a line of the review.
        let shown: ArraySlice<UInt8> = content.prefix(Self.maxShownTextLength)
        for (index, line) in shown.split(separator: 0x0a, omittingEmptySubsequences: false).enumerated() {
            show(index == 0 ? "Message" : "", "| \(String(decoding: line, as: UTF8.self))")
        }
        if shown.count < content.count { show("Not shown", "the rest of \(describeByHash(content))") }
    }

    private func inspectSignIn(_ text: String?, looselyReadAs signIns: [SignIn]) {
        if let text, text.utf8.count <= Self.maxShownTextLength, let signIn = SignIn(strictly: text),
            let address = signIn.address
        {
            say("Sign in to \(signIn.site) as \(describe(address)). Check that this is the site in your browser.")
            return inspect(signIn)
        }
        say("Sign a message that imitates a sign-in.")
        raise(.badSignIn, "The message reads like a sign-in, but does not follow ERC-4361. Read all of it.")
        for signIn in signIns { inspect(signIn) }
    }

    private func inspect(_ signIn: SignIn) {
        if !signIn.site.isEmpty { show("Site", signIn.site) }
        if let chainID = signIn.chainID { show("Network", directory.chain(chainID).label) }
        if let from = request.from, let address = signIn.address, from != address {
            raise(.claimMismatch, "The sign-in is for \(address), but \(from) is asked to sign it.")
        }
        if let origin = request.claims.origin, origin.utf8.contains(UInt8(ascii: ":")), !signIn.isFrom(origin: origin) {
            raise(.claimMismatch, "\(origin.quoted) asks you to sign in to another site, \(signIn.site.quoted).")
        }
    }

    /// A message counts as a hash if it is one in hex, or is 32 bytes long. Text of 32 bytes is exempt only within an
    /// alphabet so small that grinding a hash to fit it takes some 2^60 tries.
    private static func isHash(_ message: Bytes) -> Bool {
        // The message may be EIP-712's prefix and two hashes, which is how one Safe signs a transaction of another.
        if message.count == 66, message.starts(with: [0x19, 0x01]) { return true }
        guard message.count != 32 else {
            return !message.allSatisfy { $0.isLetterOrDigit || " .,:!?'-".utf8.contains($0) }
        }
        return message.count < 80
            && Hex.decode(prefixedOrNot: String(decoding: message, as: UTF8.self).trimmed)?.count == 32
    }
}
