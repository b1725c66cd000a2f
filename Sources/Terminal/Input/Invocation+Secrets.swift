import Failures
import Platform

extension Invocation {
    /// Reads a secret from the file that `option` names, or else from a hidden prompt. `name` completes "Enter …".
    package func secret(_ name: String, from option: Option) throws -> Secret {
        guard let path = value(option) else { return try terminal(for: name, or: option).askSecret("Enter \(name): ") }
        let secret: Secret = try SecretFile.read(path)
        if let oddity = secret.withBytes(SecretFile.oddity) {
            console.warn("\(path) \(oddity), and is taken for \(name) as it stands.")
        }
        return secret
    }

    /// Works like `secret`, but a typed secret is asked for twice, since a slip here would lock the person out.
    package func newSecret(_ name: String, from option: Option) throws -> Secret {
        let secret: Secret = try secret(name, from: option)
        guard try has(option) || secret.matches(terminal(for: name, or: option).askSecret("Enter it again: ")) else {
            throw Failure(.declined, "the two entries differ", next: "Nothing was changed; try again")
        }
        return secret
    }

    private func terminal(for name: String, or option: Option) throws -> TTY {
        try TTY.required(for: name, otherwise: "Give \(option.usage)")
    }
}
