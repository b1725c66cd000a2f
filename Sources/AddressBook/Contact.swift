import Codecs
import Ethereum

package struct Contact: Hashable, Sendable {
    package let name: String
    package let address: Address

    package init(name: String, address: Address) {
        self.name = name
        self.address = address
    }
}

extension Contact: JSONConvertible, JSONReadable {
    package var json: JSON { ["name": name, "address": address] }

    package init(json: JSON) throws {
        self.init(name: try json.required("name"), address: try json.required("address"))
    }
}
