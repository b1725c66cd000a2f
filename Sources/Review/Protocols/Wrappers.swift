import Ethereum

// A wrapper carries other calls, each of which is reviewed like a call of its own.
extension KnownProtocol {
    /// These are the calls of smart accounts (ERC-4337, 7579 and 7821), and meta-transactions (ERC-2771).
    static let accounts = KnownProtocol(
        calls: [
            Row("execute(address to, uint256 value, bytes data)", [acting, innerCall]),
            Row(
                "executeBatch(address[] to, bytes[] data)",
                [acting, .each(["to", "data"], [.calls("to", data: "data")])]),
            Row(
                "executeBatch(address[] to, uint256[] value, bytes[] data)",
                [
                    acting,
                    .when(
                        .isEmpty("value"), [.each(["to", "data"], [.calls("to", data: "data")])],
                        else: [.each(["to", "value", "data"], [innerCall])]),
                ]),
            Row("executeBatch(\(batch))", [acting, batched(by: "@.to")]),
            Row("execute(bytes32 mode, bytes execution)", [acting, execution(by: "@.to")]),
            Row("executeFromExecutor(bytes32 mode, bytes execution)", [acting, execution(by: "@.to")]),
            Row("executeUserOp(address to, uint256 value, bytes data, uint8 operation)", [acting, safeCall]),
            Row(
                "executeUserOpWithErrorString(address to, uint256 value, bytes data, uint8 operation)",
                [acting, safeCall]),
            Row(
                "executeMetaTransaction(address from, bytes functionSignature, bytes32 r, bytes32 s, uint8 v)",
                metaTransaction),
            Row(
                "execute((address from, address to, uint256 value, uint256 gas, uint256 nonce, bytes data) request, "
                    + "bytes signature)", forwarded("request.")),
            Row(
                "execute((address from, address to, uint256 value, uint256 gas, uint48 deadline, bytes data, "
                    + "bytes signature) request)", forwarded("request.")),
        ],
        messages: [
            Row("MetaTransaction(uint256 nonce,address from,bytes functionSignature)", metaTransaction),
            Row("ForwardRequest(\(forwardFields),bytes data)", forwarded("")),
            Row("ForwardRequest(\(forwardFields),uint48 deadline,bytes data)", forwarded("")),
            Row("ForwardRequest(\(forwardFields),bytes data,uint256 validUntilTime)", forwarded("")),
        ])

    private static let acting = Role.says("Act as the account {@.to}.")
    private static let innerCall = Role.calls("to", value: "value", data: "data")
    private static let safeCall = Role.calls("to", value: "value", data: "data", operation: "operation")
    private static let batch: String = "(address to, uint256 value, bytes data)[] calls"
    private static let forwardFields: String = "address from,address to,uint256 value,uint256 gas,uint256 nonce"
    private static let metaTransaction: [Role] = [
        .says("Have a call to {@.to} made in the name of {from}."),
        .calls("@.to", data: "functionSignature", by: "from"),
    ]

    private static func forwarded(_ prefix: String) -> [Role] {
        [
            .says("Have {@.to} make a call in the name of {\(prefix)from}."),
            .calls(
                .path(prefix + "to"), value: .path(prefix + "value"), data: .path(prefix + "data"),
                by: .path(prefix + "from")),
        ]
    }

    /// ERC-7821 writes the zero address for the account itself.
    private static func batched(by account: Term) -> Role {
        .each(
            ["calls"],
            [.calls(.nonzero("calls.to", else: account), value: "calls.value", data: "calls.data", by: account)])
    }

    /// A mode's first byte says whether `execution` is one packed call, a batch or a delegatecall.
    private static func execution(by account: Term) -> Role {
        let encodedBatch = Role.decodes("execution", as: [batch, batch + ", bytes opData"], [batched(by: account)])
        let batchOfBatches = Role.decodes(
            "execution", as: ["bytes[] execution"], [.each(["execution"], [encodedBatch])])
        let packed = Role.calls("execution.[:20]", value: "execution.[20:52]", data: "execution.[52:]", by: account)
        let delegatecall = Role.raises(
            .delegatecall, "The code at {execution.[:20]} runs as the account, and can take everything.")
        let other = Role.when(
            .equals("mode.[:1]", 0xff), [.says("Hand it to the code at {execution.[:20]}."), delegatecall],
            else: [.unread("its mode is not known here")])
        return .when(
            .equals("mode.[:1]", 1),
            [.when(.equals("mode.[6:10]", 0x7821_0002), [batchOfBatches], else: [encodedBatch])],
            else: [.when(.equals("mode.[:1]", 0), [packed], else: [other])])
    }

    /// Before version 0.8, an ERC-4337 operation is signed as a bare hash, except by a Safe.
    static let entryPoint = KnownProtocol(
        deployments: [
            Deployment("EntryPoint 0.6", "0x5FF137D4b0FDCD49DcA30c7CF57E578a026d2789", on: nil, isSpender: false),
            Deployment("EntryPoint 0.7", "0x0000000071727De22E5E9d8BAf0edAc6f37da032", on: nil, isSpender: false),
            Deployment("EntryPoint 0.8", "0x4337084D9E255Ff0702461CF8895CE9E3b5Ff108", on: nil, isSpender: false),
            Deployment("Safe's 4337 module", "0xa581c4A4DB7175302464fF3C06380BC3270b4037", on: nil, isSpender: false),
            Deployment("Safe's 4337 module", "0x75cf11467937ce3F2f357CE24ffc3DBF8fD5c226", on: nil, isSpender: false),
        ],
        calls: [
            Row(
                "handleOps((\(packedOperation), bytes signature)[] ops, address beneficiary)",
                [.each(["ops"], operation(of: "sender", in: "ops.") + [packedGas("ops.")])]),
            Row(
                "handleOps((address sender, uint256 nonce, bytes initCode, bytes callData, \(gasFields), "
                    + "bytes paymasterAndData, bytes signature)[] ops, address beneficiary)",
                [.each(["ops"], operation(of: "sender", in: "ops.") + [gas("ops.")])]),
        ],
        messages: [
            Row("PackedUserOperation(\(packedOperation))", operation(of: "sender", in: "") + [packedGas("")]),
            safeOperation(gasFields),
            safeOperation(
                "uint128 verificationGasLimit,uint128 callGasLimit,uint256 preVerificationGas,"
                    + "uint128 maxPriorityFeePerGas,uint128 maxFeePerGas"),
        ])

    private static let packedOperation: String =
        "address sender,uint256 nonce,bytes initCode,bytes callData,bytes32 accountGasLimits,"
        + "uint256 preVerificationGas,bytes32 gasFees,bytes paymasterAndData"
    private static let gasFields: String =
        "uint256 callGasLimit,uint256 verificationGasLimit,uint256 preVerificationGas,uint256 maxFeePerGas,"
        + "uint256 maxPriorityFeePerGas"

    private static func safeOperation(_ gasFields: String) -> Row {
        Row(
            "SafeOp(address safe,uint256 nonce,bytes initCode,bytes callData,\(gasFields),bytes paymasterAndData,"
                + "uint48 validAfter,uint48 validUntil,address entryPoint)", operation(of: "safe", in: "") + [gas("")])
    }

    private static func operation(of account: String, in prefix: String) -> [Role] {
        let data = Term.path(prefix + "callData")
        return [
            .when(
                .isEmpty(data), [.says("Pay a fee from the account {\(prefix + account)}.")],
                else: [.calls(.path(prefix + account), data: data)]),
            .when(.isEmpty(.path(prefix + "initCode")), [], else: [.unread("it first creates the account")]),
            .when(.isEmpty(.path(prefix + "paymasterAndData")), [], else: [.unread("a paymaster may charge tokens")]),
        ]
    }

    private static func gas(_ prefix: String) -> Role {
        .paysGas(
            ["callGasLimit", "verificationGasLimit", "preVerificationGas"].map { .path(prefix + $0) },
            price: .path(prefix + "maxFeePerGas"))
    }

    private static func packedGas(_ prefix: String) -> Role {
        .paysGas(
            ["accountGasLimits.[:16]", "accountGasLimits.[16:]", "preVerificationGas"].map { .path(prefix + $0) },
            price: .path(prefix + "gasFees.[16:]"))
    }

    /// Under ERC-7710 only a delegation's caveats, which are other contracts, limit what its delegate may do.
    static let delegationManager = KnownProtocol(
        deployments: [
            Deployment(
                "MetaMask's delegation manager", "0xdb9B1e94B5b69Df7e401DDbedE43491141047dB3", on: nil, isSpender: false
            )
        ],
        calls: [
            Row(
                "redeemDelegations(bytes[] context, bytes32[] mode, bytes[] execution)",
                [
                    .says("Act for other accounts, through {@.to}."), .uncountable,
                    .each(
                        ["context", "mode", "execution"],
                        [.decodes("context", as: [delegations], [execution(by: "delegations.[-1].delegator")])]),
                ])
        ],
        messages: [
            Row(
                "Delegation(address delegate,address delegator,bytes32 authority,Caveat[] caveats,uint256 salt)"
                    + "Caveat(address enforcer,bytes terms)",
                [
                    .grants("do anything as {delegator} that its caveats do not forbid", to: "delegate", limit: 1),
                    .when(
                        .isEmpty("caveats"),
                        [.raises(.delegation, "There is no caveat, so {delegate} can take everything at any time.")],
                        else: [.unread("only their contracts know what the caveats forbid")]),
                ])
        ])

    private static let delegations: String =
        "(address delegate, address delegator, bytes32 authority, (address enforcer, bytes terms, bytes args)[] "
        + "caveats, uint256 salt, bytes signature)[] delegations"
}
