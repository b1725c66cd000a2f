import Platform
import TestSupport
import Testing

struct KeptCaseTests {
    @Test(arguments: Target.allCases)
    func noKeptCaseShowsAFault(target: Target) throws {
        let folder = "\(Repository.root)/Tests/Fuzz/Cases/\(target.rawValue)"
        let names = try Files.names(in: folder)
        #expect(!names.isEmpty)
        for name in names {
            #expect(throws: Never.self, "\(name)") { try target.run(Files.read("\(folder)/\(name)")) }
        }
    }
}
