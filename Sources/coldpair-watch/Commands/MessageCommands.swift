import Accounts
import Codecs
import Database
import Envelope
import Ethereum
import Failures
import Payments
import Platform
import Terminal

extension Option {
    fileprivate static let text = Option("--text", "T", help: "The message as text, even if it looks like hex")
    fileprivate static let messageFile = Option("--file", "F", help: "The message as the exact bytes of a file")
    fileprivate static let hex = Option("--hex", "HEX", help: "The message as bytes in hex")
    fileprivate static let typedData = Option("--typed-data", "F", help: "A file of EIP-712 or version 1 typed data")
    fileprivate static let plain = Option(
        "--plain", help: "Hash the message with no prefix; only printable ASCII is taken")
    fileprivate static let signature = Option("--signature", "HEX", help: "The signature, or @FILE that holds it")
    fileprivate static let signer = Option(
        "--from", "WHO", help: "Who is said to have signed; without it the signer is only named")
    fileprivate static let signerAddress = Option("--address", "WHO", help: "The same as --from")
}

extension [Option] {
    fileprivate static let message: [Option] = [.text, .messageFile, .hex, .typedData, .plain]
}

extension Command {
    static let message = Command(
        "message", summary: "Draft a request to sign a message or typed data",
        options: [.from, .owner] + .message + .signing,
        example: "--from savings --text 'I own this address' --out request.json"
    ) { invocation in
        let options: DraftOptions = try invocation.draftOptions()
        let output = try RequestOutput(invocation)
        let store: Store = try invocation.store()
        let payload: Payload = try invocation.message()
        let draft: Draft =
            if let safe = try invocation.sendingSafe(in: store) {
                try SafeMessageDrafter(invocation.sessions(store).current()).draft(
                    payload, from: safe, claims: invocation.claims, options: options)
            } else {
                try MessageDrafter(store).draftMessage(
                    payload, from: invocation.sender(in: store), claims: invocation.claims, options: options)
            }
        try output.emit(draft, from: store)
    }

    static let verify = Command(
        "verify", summary: "Check who signed a message, asking a contract wallet by ERC-1271",
        options: [.signature, .signer, .signerAddress] + .message,
        example: "--from savings --text 'I own this address' --signature @signature.txt"
    ) { invocation in
        try invocation.refuse(.signer, with: .signerAddress)
        let digest: Hash = try invocation.message().signingHash
        let signature: Bytes = try withContext("--signature") { try Bytes(typed: invocation.required(.signature)) }
        let store: Store = try invocation.store()
        let claimed: Address? = try (invocation.value(.signer) ?? invocation.value(.signerAddress)).map(
            NameResolver(store).address(of:))
        let verdict = try SignatureVerification(on: signature, of: digest, claimedBy: claimed) {
            try invocation.networkIfAny(in: store).map(invocation.sessions(store).on)
        }
        let manner: String =
            verdict.isByContract
            ? "The contract \(verdict.signer) accepts this signature." : "Signed by \(verdict.signer)."
        try invocation.console.result(
            ["valid": true, "signer": verdict.signer, "erc1271": verdict.isByContract, "digest": digest], saying: manner
        )
    }
}

extension Invocation {
    fileprivate func message() throws -> Payload {
        try refuse(.typedData, with: .text, .messageFile, .hex, .plain)
        try refuse(.text, with: .messageFile, .hex)
        try refuse(.messageFile, with: .hex)
        if let path = value(.typedData) { return try Payload(typedData: Files.readJSON(path)) }
        let given: Bytes? =
            try value(.text).map { Bytes($0.utf8) } ?? value(.messageFile, Files.readArgument)
            ?? value(.hex, Bytes.init(typed:))
        guard let bytes = given else {
            throw Failure(.usage, "the message is missing", next: "Add --text T, --file F, --hex HEX or --typed-data F")
        }
        return has(.plain) ? .plainMessage(try PlainMessage(bytes)) : .personalMessage(bytes)
    }
}
