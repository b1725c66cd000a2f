import Accounts
import Codecs
import Ethereum

/// Who controls a Safe: all of its state but the nonce.
struct SafeSettings: Hashable {
    enum Name: String, CaseIterable {
        case owners
        case threshold
        case modules
        case transactionGuard = "guard"
        case moduleGuard
        case fallbackHandler
        case singleton

        var words: String {
            switch self {
            case .moduleGuard: "module guard"
            case .fallbackHandler: "fallback handler"
            default: rawValue
            }
        }
    }

    /// The functions by which a Safe changes itself. An argument's name says what it does.
    private static let functions: [ABIFunction] = [
        ABIFunction(constant: "addOwnerWithThreshold(address newOwner, uint256 threshold)"),
        ABIFunction(constant: "removeOwner(address previous, address oldOwner, uint256 threshold)"),
        ABIFunction(constant: "swapOwner(address previous, address oldOwner, address newOwner)"),
        ABIFunction(constant: "changeThreshold(uint256 threshold)"),
        ABIFunction(constant: "enableModule(address newModule)"),
        ABIFunction(constant: "disableModule(address previous, address oldModule)"),
        ABIFunction(constant: "setGuard(address guard)"),
        ABIFunction(constant: "setModuleGuard(address moduleGuard)"),
        ABIFunction(constant: "setFallbackHandler(address handler)"),
    ]

    private var owners: Set<Address>
    private var threshold: UInt64
    private var modules: Set<Address>
    private var transactionGuard: Address
    private var moduleGuard: Address
    private var fallbackHandler: Address
    private let singleton: Address

    init(_ state: SafeState) {
        owners = Set(state.owners)
        threshold = state.threshold
        modules = Set(state.modules)
        transactionGuard = state.transactionGuard ?? .zero
        moduleGuard = state.moduleGuard ?? .zero
        fallbackHandler = state.fallbackHandler ?? .zero
        singleton = state.singleton
    }

    /// The settings after the Safe has made these calls with success.
    func after(_ calls: [SafeCall], by safe: Address) -> SafeSettings {
        var settings: SafeSettings = self
        for call in calls where call.target == safe {
            for function in Self.functions {
                guard let values = function.decode(calldata: call.data)?.values else { continue }
                settings.apply(DecodedValue(values, as: function.parameters))
            }
        }
        return settings
    }

    /// One setting in words. Two are the same exactly if their words are.
    func text(of name: Name) -> String {
        func list(_ addresses: Set<Address>) -> String {
            let names: [String] = addresses.subtracting([.zero]).map(\.description).sorted()
            return names.isEmpty ? "none" : names.joined(separator: ", ")
        }

        return switch name {
        case .owners: list(owners)
        case .threshold: "\(threshold)"
        case .modules: list(modules)
        case .transactionGuard: list([transactionGuard])
        case .moduleGuard: list([moduleGuard])
        case .fallbackHandler: list([fallbackHandler])
        case .singleton: list([singleton])
        }
    }

    private mutating func apply(_ arguments: DecodedValue) {
        if let owner = arguments["oldOwner"].address { owners.remove(owner) }
        if let owner = arguments["newOwner"].address { owners.insert(owner) }
        if let module = arguments["oldModule"].address { modules.remove(module) }
        if let module = arguments["newModule"].address { modules.insert(module) }
        threshold = arguments["threshold"].uint?.asSafeCount ?? threshold
        transactionGuard = arguments["guard"].address ?? transactionGuard
        moduleGuard = arguments["moduleGuard"].address ?? moduleGuard
        fallbackHandler = arguments["handler"].address ?? fallbackHandler
    }
}
