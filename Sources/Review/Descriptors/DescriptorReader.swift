import Codecs
import Ethereum
import Failures

/// Applies a `Display` to decoded data.
struct DescriptorReader {
    /// Looks up a field's parameter by name, for one element of the field.
    typealias Parameters = (String) -> DecodedValue?

    let inspection: Inspection
    let descriptor: ContractDescriptor
    let data: DecodedValue
    /// The envelope holds the request's `from`, `to`, `value` and `chainId`.
    let envelope: DecodedValue
    /// LI.FI's functions that end in `ToNative` pay out the coin, whichever token their arguments name.
    let returnsCoin: Bool
    var output: DescriptorOutput
    private var textsByPath: [String: String] = [:]

    /// Returns nil if the descriptor does not fit the data.
    static func read(
        _ data: DecodedValue, named name: String, as display: Display, of descriptor: ContractDescriptor,
        envelope: DecodedValue,
        for inspection: Inspection
    ) -> DescriptorOutput? {
        var reader = DescriptorReader(
            inspection: inspection, descriptor: descriptor, data: data, envelope: envelope,
            returnsCoin: name.hasSuffix("ToNative"),
            output: DescriptorOutput(
                owner: descriptor.name, namesContract: !descriptor.binding.deployments.isEmpty,
                intent: display.intent ?? name))
        guard reader.read(display.entries, in: data) else { return nil }
        reader.output.sentence = display.interpolatedIntent.flatMap(reader.interpolated)
        return reader.output
    }

    private mutating func read(_ entries: [Display.Entry], in scope: DecodedValue) -> Bool {
        for entry in entries {
            guard inspection.spend(steps: 1) else { return false }
            switch entry {
            case .field(var field):
                if returnsCoin, field.format == .tokenAmount, DescribedRoles.isMinimum(field.label) {
                    field.format = .amount
                }
                guard read(field, in: scope) else { return false }
            case .group(let path, let inner):
                guard let scopes = path.map({ values(of: .path($0), in: scope) }) ?? [scope] else { return false }
                for scope in scopes where !read(inner, in: scope) { return false }
            }
        }
        return true
    }

    private mutating func read(_ field: Display.Field, in scope: DecodedValue) -> Bool {
        guard let found = values(of: field.source, in: scope) else {
            if case .never = field.visibility { return true }
            return false
        }
        let elements: [DecodedValue] = found.flatMap { $0.elements ?? [$0] }
        guard inspection.spend(steps: elements.count) else { return false }
        let columns: [String: [DecodedValue]] = field.parameters.compactMapValues { values(of: $0, in: scope) }
        var texts: [String] = []
        for (index, value) in elements.enumerated() {
            // A parameter that runs over the same list gives each element its own value.
            let parameters: Parameters = { name in
                guard let column = columns[name] else { return nil }
                if column.count == elements.count { return column[index] }
                return column.count == 1 ? column[0] : nil
            }
            if field.format == .calldata { open(value, as: field, parameters) }
            noteRole(of: value, as: field, parameters)
            switch field.visibility {
            case .never: continue
            case .mustMatch(let allowed): if allowed.contains(where: value.matches) { continue } else { return false }
            case .ifNotIn(let hidden) where hidden.contains(where: value.matches): continue
            case .ifNotIn, .always: texts.append(text(of: value, as: field, parameters) ?? raw(value))
            }
        }
        output.lines += texts.map { (field.label, $0) }
        if let path = field.path, !texts.isEmpty {
            textsByPath[String(path.trimmingPrefix("#."))] = texts.joined(separator: " and ")
        }
        return true
    }

    private func values(of source: Display.Source, in scope: DecodedValue) -> [DecodedValue]? {
        switch source {
        case .literal(let json): return [DecodedValue(literal: json)]
        case .path(let path):
            let root: DecodedValue =
                switch path.root {
                case .data: data
                case .envelope: envelope
                case .scope: scope
                }
            let found: [DecodedValue]? = path.values(in: root)
            return inspection.spend(steps: found?.count ?? 1) ? found : nil
        case .map(let map, let key):
            return values(of: .path(key), in: scope)?.map {
                map.entry(for: $0).map(DecodedValue.init(literal:)) ?? .absent
            }
        }
    }

    /// An inner call is inspected even where the descriptor would hide it. One with no data is a payment, perhaps of
    /// an amount that the descriptor leaves out, so its callee is judged like any recipient.
    private mutating func open(_ value: DecodedValue, as field: Display.Field, _ parameters: Parameters) {
        guard let bytes = value.bytes, let callee = parameters("callee")?.asAddress else { return }
        let selector: Bytes = parameters("selector")?.asNumber.map { Bytes($0.word.suffix(4)) } ?? []
        let call = Call(to: callee, value: parameters("amount")?.asNumber ?? 0, data: selector + bytes)
        if call.data.isEmpty {
            output.roles.accounts.append(("", callee))
        } else if let name = field.parameters["callee"]?.name {
            output.roles.settledNames.insert(name)
        }
        guard !call.data.isEmpty || call.value > 0 else { return }
        output.innerCalls.append((call, parameters("spender")?.asAddress ?? envelope["to"].address))
    }

    /// Returns nil if a placeholder names no visible field.
    private func interpolated(_ template: String) -> String? {
        let parts: [Substring] = template.split(separator: "{", omittingEmptySubsequences: false)
        guard parts.count <= 16 else { return nil }
        var sentence = String(parts[0])
        for (path, rest) in parts.dropFirst().map({ $0.cut(at: "}") }) {
            guard let rest, let text = textsByPath[String(path.trimmingPrefix("#."))] else { return nil }
            sentence += text + rest
        }
        return sentence
    }
}
