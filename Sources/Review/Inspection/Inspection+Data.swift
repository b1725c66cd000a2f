import Codecs
import Ethereum
import Failures

// These methods handle values of which only the names and types are known.
extension Inspection {
    private static let maxLabelLength: Int = 80

    /// Shows a line for every value inside `datum`, labelled with its path, such as `details[0].token`.
    /// The bytes in `opened` have been shown as the calls or values that they hold.
    func show(_ label: @autoclosure () -> String, all datum: DecodedValue, except opened: Set<Bytes> = []) {
        guard keepsText else { return }
        let path: String = Self.shortened(label())
        switch datum {
        case .atom(.bytes(let bytes)) where opened.contains(bytes): show(path, "read above")
        case .atom(let value): show(path, describe(value))
        case .absent: show(path, "left out")
        case .list([]), .record([]): show(path, "empty")
        case .list(let elements):
            for (index, element) in elements.enumerated() { show("\(path)[\(index)]", all: element, except: opened) }
        case .record(let members):
            for member in members { show("\(path).\(member.name)", all: member.value, except: opened) }
        }
    }

    func describe(_ value: ABIValue) -> String {
        switch value {
        case .address(let address): describe(address)
        case .bytes(let bytes): describe(bytes)
        case .string(let text) where text.count > Self.maxShownTextLength: "a text of \(describeByHash(text))"
        default: value.text
        }
    }

    /// Every address in the data is checked for look-alikes, since any of them may get the funds.
    func checkLikeness(ofAllIn datum: DecodedValue) {
        if let address = datum.address { checkLikeness(of: address) }
        for inner in datum.elements ?? datum.members.map(\.value) { checkLikeness(ofAllIn: inner) }
    }

    /// Old contracts ignore what pads an address, so any word of a call that we cannot read may be a recipient.
    /// Known contracts are left out, since many start with zeros, as any small number does.
    func checkLikeness(ofWordsIn arguments: ArraySlice<UInt8>) {
        var rest: ArraySlice<UInt8> = arguments
        while let address = rest.take(32).flatMap({ Address(exactly: Bytes($0.suffix(20))) }) {
            raiseLookalike(address, of: directory.twin(of: address))
        }
    }

    private static func shortened(_ path: String) -> String {
        path.utf8.count <= maxLabelLength ? path : "..." + String(path.unicodeScalars.suffix(maxLabelLength - 3))
    }
}
