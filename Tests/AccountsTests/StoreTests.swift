import Ethereum
import Failures
import TestSupport
import Testing

@testable import Accounts
@testable import AddressBook
@testable import Database

private let bob = Address(constant: "0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAed")

@Test func aFailedTransactionLeavesNothing() throws {
    try withTemporaryFolder { folder in
        let store = try Store(home: folder.path)
        expectFailure(.usage) {
            try store.database.transaction {
                try ContactTable(store).add(Contact(name: "bob", address: bob), replacing: false)
                try ContactTable(store).add(Contact(name: "", address: bob), replacing: false)
            }
        }
        #expect(try ContactTable(Store(home: folder.path)).contacts().isEmpty)
    }
}

@Test func aDamagedValueIsNamedAsDamage() throws {
    try withTemporaryFolder { folder in
        let store = try Store(home: folder.path)
        try store.database.run("INSERT INTO contacts (name, address) VALUES ('bob', '0x12')")
        expectFailure(.database, mentioning: "watch.sqlite") { try ContactTable(store).contacts() }
    }
}

@Test func theLargestChainIDIsStoredWhole() throws {
    try withTemporaryFolder { folder in
        let store = try Store(home: folder.path)
        let token = Token(
            chainID: ChainID(.max), address: bob, denomination: Denomination(symbol: "a\u{0}b", decimals: 255))
        try TokenTable(store).add(token)
        #expect(try TokenTable(store).addedTokens(on: ChainID(.max)) == [token])
    }
}

@Test func aBuiltInNodeIsNeverChosenForAPaymentsChain() throws {
    try withTemporaryFolder { folder in
        let store = try Store(home: folder.path)
        expectFailure(.wrongChain) { try NetworkTable(store).network(forChain: 1, named: nil) }
        #expect(try NetworkTable(store).network(forChain: 1, named: "mainnet").name == "mainnet")
    }
}
