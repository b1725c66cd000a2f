import Accounts
import Codecs
import Database
import Envelope
import Ethereum
import Failures
import Payments
import Platform
import Terminal
import Transport

extension Option {
    fileprivate static let function = Option(
        "--function", "SIG", help: "Such as 'approve(address,uint256)'; its arguments follow")
    fileprivate static let data = Option("--data", "HEX", help: "The bytes themselves, or @FILE that holds them in hex")
    fileprivate static let code = Option("--file", "F", help: "A file with the creation code in hex")
    fileprivate static let constructor = Option(
        "--constructor", "TYPES", help: "Such as '(address,uint256)'; its arguments follow")
    fileprivate static let authorization = Option(
        "--authorization", "F", repeats: true,
        help: "The response to `authorize`, or a signed authorization in JSON; makes it type 4")
    fileprivate static let delegate = Option("--to", "CONTRACT", help: "The contract whose code the account will run")
    fileprivate static let revoke = Option("--revoke", help: "Remove the delegation")
    fileprivate static let sponsored = Option(
        "--sponsored", help: "Another account will send the transaction that carries it")
    fileprivate static let anyChain = Option("--any-chain", help: "Make it valid on every chain (chain id 0)")
}

extension Command {
    static let call = Command(
        "call", ["[ARG...]"], summary: "Draft a call to a contract",
        options: [.from, .owner, .to, .function, .data, .amount, .authorization] + .drafting,
        example: "--from savings --to vault --function 'deposit(uint256,address)' 1000000 savings"
    ) { invocation in
        try invocation.draftTransaction { session, _ in
            let hasCalldata: Bool =
                invocation.has(.function) || invocation.has(.data) || !invocation.has(.authorization)
            let call: Call = try invocation.call(
                on: session, data: hasCalldata ? invocation.calldata(in: session.store) : [])
            var order = Order(call, claims: invocation.claims)
            order.authorizations = try invocation.values(.authorization).flatMap {
                try invocation.authorizations(in: $0, store: session.store)
            }
            if let target = call.to, !call.data.isEmpty, order.authorizations.isEmpty {
                try ContractReader(session).warnUnlessContract(target)
            }
            return order
        }
    }

    static let read = Command(
        "read", ["[ARG...]"], summary: "Ask a contract something, with no transaction",
        options: [.to, .function, .data, .from, .amount],
        example: "--to vault --function 'balanceOf(address) returns (uint256)' savings"
    ) { invocation in
        let session: ChainSession = try invocation.session()
        let call: Call = try invocation.call(on: session, data: invocation.calldata(in: session.store))
        let output: Bytes = try ContractReader(session).read(
            call, from: invocation.value(.from, NameResolver(session).address(of:)))
        if output.isEmpty, let target = call.to { try ContractReader(session).warnUnlessContract(target) }
        let types: [ABIType]? = try invocation.value(.function, ABIFunction.init(parsing:))?.results?.map(\.type)
        let values: [ABIValue]? = types.flatMap { ABIDecoding(output[...], as: $0)?.values }
        guard types == nil || values != nil else {
            throw Failure(
                .mismatch, "the result, \(output.prefixedHex.quoted), is not of the types after `returns`",
                next: "Correct them")
        }
        try invocation.console.result(
            ["data": output.prefixedHex, "values": values?.map(\.json)],
            (values?.map(\.text) ?? [output.prefixedHex]).map { Line($0) })
    }

    static let deploy = Command(
        "deploy", ["[ARG...]"], summary: "Draft the creation of a contract",
        options: [.from, .data, .code, .constructor, .amount] + .drafting,
        example: "--from savings --file Vault.bin --constructor '(address)' savings"
    ) { invocation in
        try invocation.refuse(.data, with: .code)
        try invocation.draftTransaction { session, _ in
            let code: Bytes = try Bytes(typed: invocation.value(.code).map { "@" + $0 } ?? invocation.required(.data))
            let types: String =
                invocation.value(.constructor)?.trimmed.trimmingPrefix("constructor").description ?? "()"
            let arguments: Bytes = try ABIFunction(parsing: "constructor" + types)
                .calldata(parsing: invocation.arguments, address: NameResolver(session).address(of:))
            let value: UInt256 = try invocation.value(.amount, session.network.coin.parse) ?? 0
            return Order(Call(to: nil, value: value, data: code + arguments.dropFirst(4)), claims: invocation.claims)
        }
    }

    static let authorize = Command(
        "authorize", summary: "Draft an EIP-7702 authorization, which hands the account to a contract",
        options: [.from, .delegate, .revoke, .nonce, .sponsored, .anyChain] + .signing,
        example: "--from savings --to 0x63c0c19a282a1B52b07dD5a65b58948A07DAE32B --allow delegation"
    ) { invocation in
        try invocation.refuse(.revoke, with: .delegate)
        let options: DraftOptions = try invocation.draftOptions()
        let output = try RequestOutput(invocation)
        let session: ChainSession = try invocation.session()
        let account: Account = try invocation.sender(in: session.store)
        let delegate: Address =
            invocation.has(.revoke)
            ? .zero : try NameResolver(session).address(of: invocation.required(.delegate))
        if delegate != .zero { try ContractReader(session).warnUnlessContract(delegate) }
        let authorization = Authorization(
            chainID: invocation.has(.anyChain) ? 0 : UInt256(session.network.chainID.value), address: delegate,
            nonce: try options.nonce
                ?? PaymentDrafter(session).authorizationNonce(of: account, isSentByAnother: invocation.has(.sponsored)))
        try output.emit(
            MessageDrafter(session.store).draftMessage(
                .authorization(authorization), from: account, claims: invocation.claims, options: options),
            from: session.store)
    }
}

extension Invocation {
    fileprivate func call(on session: ChainSession, data: Bytes) throws -> Call {
        Call(
            to: try NameResolver(session).address(of: required(.to)),
            value: try value(.amount, session.network.coin.parse) ?? 0, data: data)
    }

    fileprivate func calldata(in store: Store) throws -> Bytes {
        try refuse(.function, with: .data)
        if let function = try value(.function, ABIFunction.init(parsing:)) {
            return try function.calldata(
                parsing: arguments, address: NameResolver(store, on: network(in: store).chainID).address(of:))
        }
        guard arguments.isEmpty, let data = try value(.data, Bytes.init(typed:)) else {
            throw Failure(
                .usage, "the call is not given", next: "Add --function SIG and its arguments, or --data HEX alone")
        }
        return data
    }

    fileprivate func authorizations(in path: String, store: Store) throws -> [SignedAuthorization] {
        // No form of response has this key, and every signed authorization does.
        if Files.kind(of: path) == .file, try Files.read(path).contains("\"yParity\"".utf8) {
            let json: JSON = try Files.readJSON(path)
            return try withContext(path.escaped) {
                if case .array = json {
                    try [SignedAuthorization](json: json)
                } else {
                    [try SignedAuthorization(json: json)]
                }
            }
        }
        return try ResponseIntake(store).authorizations(
            answeredBy: Inbox.read(.response, from: [path], console: console).flatMap(\.responses))
    }
}

extension Bytes {
    /// Reads hex digits, or the `@FILE` that holds them.
    init(typed text: String) throws {
        guard let bytes = Hex.decode(prefixedOrNot: try Files.textOrFile(text).filter { !$0.isWhitespace }) else {
            throw Failure(
                .malformed, "this is not an even number of hex digits", next: "Check that all of it was copied")
        }
        self = bytes
    }
}
