/// Offers the commands for contacts and Safes.
struct TrustMenu {
    typealias Item = MenuScreen.Item

    let menu: Menu

    private var screen: MenuScreen { menu.screen }
    private var runner: MenuRunner { menu.runner }

    func open() throws {
        let items: [Item<Menu.Action>] = [
            Item("List the contacts", { try runner.run(["contact", "list"]) }),
            Item("Add a contact", addContact),
            Item("Import contacts from a CSV file", importContacts),
            Item("Remove a contact", { try runner.run(["contact", "remove"], on: screen.ask("The contact's name")) }),
            Item("List the Safes", { try runner.run(["safe", "list"]) }),
            Item("Add a Safe from its card", { try addSafe(titled: "Add a Safe from its card") }),
            Item("Vouch for a Safe as a recipient", vouchForSafe),
            Item("Remove a Safe", { try runner.run(["safe", "remove"], on: screen.ask("The Safe's name")) }),
        ]
        while true { try menu.attempt(screen.choose("Contacts and Safes", from: items)) }
    }

    private func addContact() throws {
        try screen.say("Take the address from a source that the online machine never touched.")
        try runner.run(["contact", "add"], on: screen.ask("The contact's name"), screen.ask("The address"))
    }

    private func importContacts() throws {
        try runner.run(["contact", "import"], on: menu.files.file("Import contacts", endingIn: ["csv", "tsv", "txt"]))
    }

    private func vouchForSafe() throws { try addSafe(titled: "Vouch for a Safe: give its card", options: ["--vouch"]) }

    private func addSafe(titled title: String, options: [String] = []) throws {
        let source: FileChooser.Source = try menu.files.source(title)
        let name: String = try screen.ask("A name for the Safe")
        if case .camera = source {
            try runner.run(["safe", "add", source.argument] + options, on: name)
        } else {
            try runner.run(["safe", "add"] + options, on: name, source.argument)
        }
    }
}
