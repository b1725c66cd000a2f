import Failures
import Terminal
import TestSupport
import Testing

@Suite struct CommandLineTests {
    static let to = Option("--to", "WHO", short: "-t", help: "The recipient")
    static let allow = Option("--allow", "CODE", repeats: true, help: "Accept a danger")
    static let camera = Option("--camera", "[DEVICE]", help: "Scan")
    static let program = Program(
        name: "tool", summary: "Does things", formats: [],
        sections: [
            CommandSection(
                "Everyday",
                [
                    Command("send", ["[ARG...]"], summary: "Pay", options: [to, allow, camera], example: "--to bob") {
                        _ in
                    }
                ]),
            CommandSection(
                "Wallets",
                [
                    Command("wallet add", ["NAME"], summary: "Add a wallet") { _ in },
                    Command("wallet list", summary: "List wallets") { _ in },
                ]),
        ])

    private func parse(_ line: String) throws -> Invocation {
        let words = line.split(separator: " ").map(String.init)
        guard case .run(_, let invocation) = try CommandLineParser(for: Self.program).parse(words) else {
            throw Failure(.system, "no command would run", next: "")
        }
        return invocation
    }

    @Test(arguments: ["--json send --to bob x", "send x --to=bob --json", "-t bob send --json x"])
    func optionsStandAnywhere(line: String) throws {
        let invocation = try parse(line)
        #expect(invocation.arguments == ["x"])
        #expect(invocation.value(Self.to) == "bob")
        #expect(invocation.console.isJSON)
    }

    @Test func someDashesAreArguments() throws {
        #expect(try parse("send - -5 -- --to").arguments == ["-", "-5", "--to"])
        #expect(try parse("send --allow a --allow b").values(Self.allow) == ["a", "b"])
    }

    @Test(arguments: [
        ("send --camera", ""), ("--camera send", ""), ("send --camera /dev/video2", "/dev/video2"),
        ("send --camera=clip", "clip"), ("send --camera --to=a/b", ""),
    ])
    func aPathMayBeLeftOut(line: String, path: String) throws {
        #expect(try parse(line).value(Self.camera) == path)
        #expect(try parse(line).arguments.isEmpty)
    }

    @Test(arguments: [
        ("sned", "`send`"), ("wallet lsit", "`wallet list`"), ("send --alow x", "`--allow`"), ("wallet", "add, list"),
        ("wallet add", "NAME is missing"), ("wallet list --to bob", "has no option --to"),
        ("send --to", "has no value"),
        ("send --to --json", "has no value"), ("send --to a --to b", "twice"), ("send --json=1", "takes no value"),
        ("--json", "no command"), ("wal", "`wallet`"), ("help sned", "`send`"), ("wallet ad -h", "`wallet add`"),
        ("wallet list --alow", "See `tool --help`"), ("zzz", "See `tool --help`"),
    ])
    func misuseGetsAHint(line: String, hint: String) {
        expectFailure(.usage, mentioning: hint) { try parse(line) }
    }

    @Test func aSurplusArgumentIsNotEchoed() {
        let failure = #expect(throws: Failure.self) { try parse("wallet add main hunter2") }
        #expect(failure?.message.mentions("hunter2") == false)
    }

    @Test(arguments: ["0", "51", "+5", "5.0", "99999999999999999999"]) func aNumberMustBeInRange(text: String) {
        expectFailure(.usage, mentioning: "--to: ") { try parse("send --to \(text)").number(Self.to, in: UInt(1)...50) }
    }

    @Test func helpComesFromTheDeclaration() {
        let command = Self.program.help(for: ["send"], width: 80).map(\.text).joined(separator: "\n")
        #expect(["Usage: tool send [ARG...]", "-t, --to WHO", "tool send --to bob"].allSatisfy(command.mentions))
        let group = Self.program.help(for: ["wallet"], width: 80).map(\.text).joined()
        #expect(group.mentions("wallet list") && !group.mentions("Pay"))
    }

    @Test func theOverviewExplainsTheFirstSectionAndNamesTheOthers() {
        let overview = Self.program.help(for: [], width: 80).map(\.text)
        #expect(overview.contains("  send  Pay"))
        #expect(overview.contains("  Wallets         wallet..."))
    }
}
