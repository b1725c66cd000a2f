import Testing

@testable import Books

struct RevocationTests {
    @Test(
        arguments: [
            (30_000, 30_000, .standard), (30_000, nil, .standard), (150_000, nil, .standard),
            (nil, 30_000, .decreaseAllowance), (150_001, 30_000, .decreaseAllowance),
            (nil, nil, nil), (150_001, 150_001, nil),
        ] as [(UInt64?, UInt64?, RevocationTrial.Choice?)])
    func takesTheFirstCallThatWorksWithinTheGas(standard: UInt64?, decrease: UInt64?, choice: RevocationTrial.Choice?) {
        #expect(RevocationTrial(standardGas: standard, decreaseGas: decrease).choice(withinGas: 150_000) == choice)
    }
}
