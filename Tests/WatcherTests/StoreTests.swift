import Ethereum
import Failures
import Review
import TestSupport
import Testing
import Watcher

private let bob = Address(constant: "0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAed")

@Test func aFailedTransactionLeavesNothing() throws {
    try withTemporaryFolder { folder in
        let store = try Store(home: folder.path)
        expectFailure(.usage) {
            try store.database.transaction {
                try store.add(Contact(name: "bob", address: bob), replacing: false)
                try store.add(Contact(name: "", address: bob), replacing: false)
            }
        }
        #expect(try Store(home: folder.path).contacts().isEmpty)
    }
}

@Test func aDamagedValueIsNamedAsDamage() throws {
    try withTemporaryFolder { folder in
        let store = try Store(home: folder.path)
        try store.database.run("INSERT INTO contacts VALUES ('bob', '0x12')")
        expectFailure(.database, mentioning: "watch.sqlite") { try store.contacts() }
    }
}

@Test func theLargestChainIDIsStoredWhole() throws {
    try withTemporaryFolder { folder in
        let store = try Store(home: folder.path)
        let token = Token(chainID: .max, address: bob, denomination: Denomination(symbol: "a\u{0}b", decimals: 255))
        try store.add(token)
        #expect(try store.addedTokens(on: .max) == [token])
    }
}

@Test func aBuiltInNodeIsNeverChosenForAPaymentsChain() throws {
    try withTemporaryFolder { folder in
        let store = try Store(home: folder.path)
        expectFailure(.wrongChain) { try store.network(forChain: 1, named: nil) }
        #expect(try store.network(forChain: 1, named: "mainnet").name == "mainnet")
    }
}
