/// A row gives roles to the arguments of one function, or to the fields of one EIP-712 type.
struct Row: Sendable {
    /// This is a function's declaration, or a type as EIP-712 encodes it.
    let declaration: String
    /// The sentence about the row's exchange starts with the verb.
    let verb: String
    let roles: [Role]

    init(_ declaration: String, _ verb: String, _ roles: [Role]) {
        self.declaration = declaration
        self.verb = verb
        self.roles = roles
    }

    init(_ declaration: String, _ roles: [Role]) { self.init(declaration, "Swap", roles) }

    var canGrant: Bool { roles.contains(where: \.canGrant) }
}
