import Codecs
import Envelope
import Ethereum
import Failures
import Review
import Screens
import Terminal
import Testing

@testable import AddressBook

struct PayrollScreenTests {
    struct Salary {
        var name: String?
        var to: Address
        var amount: UInt256
        var conversion: Conversion?
    }

    static let november: UInt64 = 1_796_000_000
    let sender = Address(constant: "0xf39Fd6e51aad88F6F4ce6aB8827279cffFb92266")
    let usdc = Address(constant: "0xA0b86991c6218b36c1d19D4a2e9Eb0cE3606eB48")

    func address(_ seed: UInt8) throws -> Address { try Address(bytes: Bytes(Hash(keccak: [seed]).bytes.prefix(20))) }

    func staff(_ count: UInt8) throws -> [Salary] {
        try (1...count).map { Salary(name: "Person \($0)", to: try address($0), amount: 4_200_000_000) }
    }

    func requests(_ salaries: [Salary], from first: UInt64, caps: [UInt256] = [30]) -> [Request] {
        salaries.enumerated().flatMap { index, salary in
            caps.map { cap in
                let call: Call = Transfer(recipient: salary.to, asset: .token(usdc), amount: salary.amount).call
                let transaction = Transaction(
                    kind: .feeMarket, chainID: 1, nonce: first + UInt64(index), call: call, gas: 65000,
                    fees: .init(cap: cap, tip: 1))
                let payout = PayoutClaims(name: salary.name, conversion: salary.conversion)
                return Request(from: sender, payload: .transaction(transaction), claims: Claims(payout: payout))
            }
        }
    }

    /// The review of `requests` by a signer that has signed each of `months`, thirty days apart.
    func review(_ requests: [Request], after months: [[Request]], contacts: [Contact] = []) throws -> BatchReview {
        var knowledge = ReviewContext(contacts: contacts)
        var journal: [PastPayment] = []
        for (month, signed) in months.enumerated() {
            for review in try BatchReview(signed, knowing: ReviewContext()).reviews {
                let (signing, time) = (PastRequest(review), Self.november + UInt64(month) * 30 * 86400)
                knowledge.past.append(signing)
                journal += review.outflows.compactMap {
                    PastPayment($0, of: signing, claims: review.request.claims.payout, at: time)
                }
            }
        }
        var batch = try BatchReview(requests, knowing: knowledge)
        batch.comparePayroll(with: journal, contacts: contacts)
        return batch
    }

    func lines(_ batch: BatchReview, width: Int = 100) -> [String] {
        batch.screen(in: Layout(width: width)).map(\.text)
    }

    func text(_ batch: BatchReview) -> String {
        lines(batch).flatMap { $0.split(separator: " ") }.joined(separator: " ")
    }

    @Test func leadsWithWhatChanged() throws {
        let before: [Salary] = try staff(25)
        var now: [Salary] = before
        now[1].amount = 4_500_000_000
        now[2].to = try address(100)
        now[24] = Salary(name: "Newcomer", to: try address(101), amount: 900_000_000)
        let batch = try review(requests(now, from: 25, caps: [30, 40, 50]), after: [requests(before, from: 0)])
        for words in [
            "New payee #3, #25: not in your contacts", "New address #3: \"Person 3\" had \(before[2].to)",
            "Another amount #2 up 7.1%, from 4,200 USDC No longer there \(before[24].to) (\"Person 25\") Unchanged",
            "22 of 25, last paid on 2026-11-30 (warning: repeat-payment)", "25 to 49, each with 2 fee bumps",
        ] {
            #expect(text(batch).mentions(words), "\(words)")
        }
        #expect(lines(batch).count <= 45 && lines(batch).allSatisfy { $0.count <= 100 })
        #expect(Set(lines(batch).filter { $0.hasPrefix("#") }.map(\.count)).count == 1)
    }

    @Test func tellsAPayrollThatIsSentAgainFromOneThatIsSpedUp() throws {
        let first: [Request] = requests(try staff(3), from: 0)
        #expect(text(try review(requests(staff(3), from: 3), after: [first])).mentions("Unchanged ALL 3, last paid"))
        let spedUp: String = text(try review(requests(staff(2), from: 0, caps: [60]), after: [first]))
        #expect(spedUp.mentions("Signed before ALL 2") && !spedUp.mentions("No longer"))
    }

    @Test func aClaimHidesNoChange() throws {
        var before: [Salary] = try staff(2)
        before[0].conversion = try Conversion(amount: "4200", currency: "EUR", rate: "1")
        var now: [Salary] = before
        now[0].amount = 8_400_000_000
        now[0].conversion = try Conversion(amount: "4200", currency: "EUR", rate: "0.9")
        now[1].to = try address(100)
        let shown: String = text(try review(requests(now, from: 2), after: [requests(before, from: 0)]))
        for words in ["#1 up 100.0%", "New payee #2", "EUR/USDC (1 on 2026-11-30)", "Not at that rate #1"] {
            #expect(shown.mentions(words), "\(words)")
        }
    }

    @Test func aNewRateHidesNeitherARaiseNorARepeat() throws {
        func month(_ prices: [String], at rate: String) throws -> [Salary] {
            try zip(staff(2), prices).map { person, price in
                let conversion = try Conversion(amount: price, currency: "EUR", rate: rate)
                let amount = try conversion.amount(in: Denomination(symbol: "USDC", decimals: 6))
                return Salary(name: person.name, to: person.to, amount: amount, conversion: conversion)
            }
        }

        let before: [Request] = requests(try month(["4200", "900"], at: "1"), from: 0)
        let again = try review(requests(month(["4200", "900"], at: "1.05"), from: 2), after: [before])
        #expect(text(again).mentions("Same price ALL 2, last paid on 2026-11-30"))
        let raised = try review(requests(month(["4410", "900"], at: "1.05"), from: 2), after: [before])
        #expect(text(raised).mentions("Another price #1 4410 EUR, from 4200 EUR"))
    }

    @Test func aSecondRowForOnePersonIsNoCutInPay() throws {
        let people: [Salary] = try staff(2)
        let bonus = Salary(name: people[0].name, to: people[0].to, amount: 2_100_000_000)
        let shown: String = text(try review(requests([bonus] + people, from: 2), after: [requests(people, from: 0)]))
        #expect(shown.mentions("Extra payment #1:") && !shown.mentions("down"))
    }

    @Test func aClaimedNameCannotPoseAsTheRecipient() throws {
        var people: [Salary] = try staff(2)
        people[1].name = "\(try address(100)) (lee)"
        #expect(!text(try review(requests(people, from: 0), after: [])).mentions("\(try address(100))"))
    }

    @Test func namesAContactWhoseNameIsClaimedForAnotherAddress() throws {
        let contact = Contact(name: "person 1", address: try address(100))
        let batch = try review(requests(staff(2), from: 0), after: [], contacts: [contact])
        #expect(text(batch).mentions("#1: \"Person 1\" had \(contact.address) (contact person 1)"))
    }

    @Test func hidesNoRepeat() throws {
        let people: [Salary] = try staff(3)
        var raised: [Salary] = people
        raised[0].amount = 5_000_000_000
        let months: [[Request]] = [requests(people, from: 0), requests(raised, from: 3)]
        let shown: String = text(try review(requests(people + [people[2]], from: 6), after: months))
        #expect(shown.mentions("Paid before #1:") && shown.mentions("Warning: repeat-payment, in #3, #4"))
    }

    @Test func aRowAtAnotherPriceSaysSo() throws {
        let people: [Salary] = try staff(3)
        let batch: [Request] = requests(people.dropLast(), from: 0) + requests([people[2]], from: 2, caps: [900])
        #expect(lines(try review(batch, after: [])).count { $0.mentions(" gas at up to ") } == 1)
    }

    @Test(arguments: [50, 70, 80, 100]) func cutsNoNameAndNoAddress(width: Int) throws {
        var people: [Salary] = try staff(2)
        people[1].name = String(repeating: "x", count: 38)
        let shown: [String] = lines(try review(requests(people, from: 0), after: []), width: width)
        #expect(shown.allSatisfy { $0.count <= width })
        for word in people.map(\.to.description) + people.suffix(1).compactMap(\.name) {
            #expect(shown.contains { $0.mentions(word) })
        }
    }

    @Test func namesTheChainOfItsRowsBesideARequestOnAnother() throws {
        let elsewhere = Transaction(
            kind: .feeMarket, chainID: 11_155_111, nonce: 0, call: Call(to: try address(9), data: [1]), gas: 65000,
            fees: .init(cap: 30, tip: 1))
        let salaries: [Request] = try requests(staff(2), from: 0)
        let mixed: [Request] = salaries + [Request(from: sender, payload: .transaction(elsewhere))]
        #expect(text(try review(mixed, after: [])).mentions("One-line payments all on Ethereum (chain id 1)"))
        #expect(!text(try review(salaries, after: [])).mentions("One-line payments"))
    }

    @Test func pointsOutAClockThatIsBehind() throws {
        var batch = try review(requests(staff(2), from: 0), after: [])
        batch.clockBehindJournal = (0, Self.november)
        #expect(text(batch).mentions("Clock is behind it says 1970-01-01T00:00:00Z"))
    }
}
