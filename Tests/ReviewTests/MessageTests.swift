import Codecs
import Envelope
import Ethereum
import Review
import TestSupport
import Testing

struct MessageTests {
    func reviewed(_ text: String, origin: String? = nil) throws -> Review {
        try review(Request(from: me, payload: .personalMessage(Bytes(text.utf8)), claims: Claims(origin: origin)))
    }

    func signIn(_ account: Address = me, statement: String = "Welcome.\n\n", end: String = "") -> String {
        "app.example wants you to sign in with your Ethereum account:\n\(account)\n\n\(statement)URI: https://app.example/login\n"
            + "Version: 1\nChain ID: 10\nNonce: 32891756\nIssued At: 2026-09-30T16:25:24Z\(end)"
    }

    @Test func hexAndTextAreNotConfused() throws {
        let (bytes, text) = (try reviewed("hello"), try reviewed("0x68656c6c6f"))
        #expect(bytes.value("Message") == "| hello" && text.value("Message") == "| 0x68656c6c6f")
        #expect(text.shown.mentions("12 bytes") && text.value("Signing hash") != bytes.value("Signing hash"))
        #expect(bytes.findings.isEmpty && bytes.isCountable)
    }

    @Test func aBareHashIsBlindInAnySpelling() throws {
        let hash = Hash(keccak: "a transaction")
        for message in [hash.bytes, Bytes("\(hash)".utf8), Bytes(hash.bytes.hex.utf8), Bytes(repeating: 0, count: 32)] {
            let review = try review(.personalMessage(message))
            #expect(review.codes == [.blindHash] && !review.isCountable)
        }
        #expect(try reviewed("This text is just 32 bytes long.").findings.isEmpty)
    }

    @Test func aSignInIsShownAsOne() throws {
        let forms = [
            signIn(), signIn(statement: "\n"), signIn(statement: ""),
            signIn(
                end:
                    "\nExpiration Time: 2026-10-01T00:00:00.000+02:00\nRequest ID: 7\nResources:\n- ipfs://a\n- https://b"
            ),
        ]
        for text in forms {
            let review = try reviewed(text, origin: "https://app.example")
            #expect(review.summary.hasPrefix("Sign in to app.example as \(me)") && review.findings.isEmpty, "\(text)")
        }
    }

    @Test func aSignInForAnotherAccountOrSiteIsADanger() throws {
        #expect(try reviewed(signIn(alice)).codes == [.claimMismatch])
        #expect(try reviewed(signIn(), origin: "https://app.example.evil.test").codes == [.claimMismatch])
    }

    @Test func anImitationOfASignInIsPointedOut() throws {
        for text in [
            signIn(end: "\nAlso: sell my house"), signIn(statement: "Two\nlines\n\n"), "аpp" + signIn().dropFirst(3),
            signIn().uppercased(),
        ] {
            #expect(try reviewed(text).codes == [.badSignIn], "\(text)")
        }
    }

    @Test func anImitationKeepsEveryCheckOfASignIn() throws {
        let slips: [(String) -> String] = [
            { $0.lowercased() }, { $0.uppercased() }, { $0 + "\n" }, { $0.replacing("\n", with: "\r\n") },
            { "Hello!\n" + $0 }, { String(repeating: " ", count: 2000) + $0 },
            { $0.replacing("wants you", with: "wants\u{a0}you") },
            { $0.replacing("Nonce: 32891756", with: "Nonce: 1") },
            { $0 + String(repeating: "\n- x", count: 5000) },
        ]
        for (index, slip) in slips.enumerated() {
            let (own, others) = (slip(signIn()), slip(signIn(alice)))
            let review = try reviewed(own, origin: "https://app.example")
            #expect(review.codes == [.badSignIn], "\(index)")
            #expect(review.value("Network")?.mentions("chain id 10") == true, "\(index)")
            #expect(try reviewed(own, origin: "https://other.example").codes.contains(.claimMismatch), "\(index)")
            #expect(try reviewed(others, origin: "https://app.example").codes.contains(.claimMismatch), "\(index)")
        }
    }

    @Test func aSecondSiteCannotHideBehindTheFirst() throws {
        let decoy = signIn().replacing("app.example", with: "other.example")
        for text in [decoy + "\n" + signIn(), signIn() + "\n" + decoy, "app.example " + decoy] {
            #expect(try reviewed(text, origin: "https://other.example").codes.contains(.claimMismatch), "\(text)")
        }
    }

    @Test func aLongTextSaysWhatIsLeftOut() throws {
        #expect(
            try reviewed(String(repeating: "word ", count: 10_000)).value("Not shown")?.mentions("50000 bytes") == true)
    }
}

struct PermitTests {
    static let permit = "Permit(address owner,address spender,uint256 value,uint256 nonce,uint256 deadline)"
    static let dai = "Permit(address holder,address spender,uint256 nonce,uint256 expiry,bool allowed)"
    static let batch =
        "PermitBatch(PermitDetails[] details,address spender,uint256 sigDeadline)PermitDetails(address token,uint160 amount,uint48 expiration,uint48 nonce)"

    @Test func aPermitIsAnAllowance() throws {
        let message: JSON = [
            "owner": me, "spender": stranger, "value": 2_500_000, "nonce": 0, "deadline": 1_782_864_000,
        ]
        let review = try review(typedData(Self.permit, for: usdc, message))
        #expect(review.summary == "Let \(stranger) take up to 2.5 USDC.")
        #expect(review.value("Permit usable until") == "2026-07-01 00:00:00Z")
        #expect(review.outflows == [Outflow(.allowance, 2_500_000, of: usdc, to: stranger)])
        #expect(review.codes == [.newSpender])
    }

    @Test(arguments: [true, false]) func daisPermitIsAllOrNothing(isAllowed: Bool) throws {
        let message: JSON = ["holder": me, "spender": stranger, "nonce": 0, "expiry": 0, "allowed": isAllowed]
        let review = try review(typedData(Self.dai, for: usdc, message))
        #expect(
            review.codes == (isAllowed ? [.newSpender, .unlimitedApproval] : [])
                && review.value("Permit usable until") == "no end (0)")
    }

    @Test func permit2NamesItsTokensInside() throws {
        let details: [JSON] = [
            ["token": usdc, "amount": 5, "expiration": 0, "nonce": 0],
            ["token": weth, "amount": "0x" + String(repeating: "f", count: 40), "expiration": 0, "nonce": 0],
        ]
        let message: JSON = ["details": details, "spender": alice, "sigDeadline": 1]
        let genuine = try review(typedData(Self.batch, for: permit2, message))
        #expect(genuine.outflows.map(\.asset.id.contract) == [usdc, weth] && genuine.codes == [.unlimitedApproval])
        #expect(
            try review(typedData(Self.batch, for: contract, message)).codes == [.unlimitedApproval, .unknownTypedData])
    }

    @Test func aWitnessIsShownBesideWhatItPermits() throws {
        func reviewed(permissions: String, _ permitted: JSON) throws -> Review {
            let type =
                "PermitWitnessTransferFrom(TokenPermissions permitted,address spender,uint256 nonce,uint256 deadline,Order witness)"
            let message: JSON = [
                "permitted": permitted, "spender": stranger, "nonce": 1, "deadline": 2,
                "witness": ["recipient": forger] as JSON,
            ]
            return try review(
                typedData("\(type)Order(address recipient)TokenPermissions(\(permissions))", for: permit2, message))
        }
        let genuine = try reviewed(permissions: "address token,uint256 amount", ["token": usdc, "amount": 9])
        #expect(
            genuine.outflows == [Outflow(.allowance, 9, of: usdc, to: stranger)])
        #expect(
            genuine.codes == [.newSpender, .lookalikeAddress, .unknownTypedData]
        )
        #expect(genuine.value("message.witness.recipient") == "\(forger)")
        // Neither is what Permit2 would hash.
        #expect(try reviewed(permissions: "bool token", ["token": true]).codes.contains(.unknownTypedData))
        #expect(try reviewed(permissions: "address token,uint256 amount", .null).codes.contains(.unknownTypedData))
    }

    @Test func aHomeMadePermitIsADangerWhenUnlimited() throws {
        let type = "Permit(address owner,address spender,uint256 amount,uint256 nonce,uint256 expiry)"
        for (amount, dangers) in [(UInt256.max, [Finding.Code.unlimitedApproval]), (5, [])] {
            let message: JSON = ["owner": me, "spender": stranger, "amount": amount, "nonce": 0, "expiry": UInt256.max]
            #expect(try review(typedData(type, for: contract, message)).dangers == dangers)
        }
    }

    @Test func aFamiliarNameAloneIsUnknown() throws {
        let review = try review(
            typedData("Permit(address spender,uint8[] all)", for: usdc, ["spender": stranger, "all": [1, 2]]))
        #expect(review.codes == [.unknownTypedData] && !review.isCountable && review.value("message.all[1]") == "2")
    }

    @Test func aWitnessThatIsLeftOutHidesNoPermit() throws {
        let types =
            "PermitWitnessTransferFrom(TokenPermissions permitted,address spender,uint256 nonce,uint256 deadline,"
            + "Order details)Order(uint256 id)TokenPermissions(address token,uint256 amount)"
        let permitted: JSON = ["token": usdc, "amount": UInt256.max]
        let message: JSON = [
            "permitted": permitted, "spender": stranger, "nonce": 0, "deadline": 9, "details": JSON.null,
        ]
        #expect(try review(typedData(types, for: permit2, message)).dangers == [.unlimitedApproval])
    }

    @Test func bytesThatAreNotTextCannotBeCounted() throws {
        let bytes = Bytes(repeating: 0xff, count: 64)
        #expect(try !review(.personalMessage(bytes)).isCountable)
        let vouched = try typedData("SafeMessage(bytes message)", for: safe, ["message": bytes.prefixedHex])
        #expect(try review(vouched).dangers == [.blindHash])
    }
}
