import Failures
import Platform
import Terminal

/// Asks where something comes from, or where it goes.
struct FileChooser {
    typealias Item = MenuScreen.Item

    enum Source {
        case camera
        case scanner
        case file(String)

        /// This is the source as INPUT.
        var argument: String {
            switch self {
            case .camera: "--camera"
            case .scanner: "-"
            case .file(let path): path
            }
        }
    }

    /// The menu puts this in the names of its answers, and does not offer them as input.
    static let responseMark: String = "-response"
    static let pairingMark: String = "-pairing"
    private static let envelopeEndings: [String] = ["json", "ur", "hex", "txt", "png", "jpg", "jpeg", "gif"]
    /// A list leaves this many rows for its title and the fixed items.
    private static let otherRows: Int = 13

    let screen: MenuScreen
    let places: Places

    func source(_ title: String) throws -> Source {
        let devices: [Item<Source?>] = [
            Item("Scan it with the camera", .camera), Item("Scan it with a hand scanner, or paste it", .scanner),
        ]
        let chosen: Source? = try screen.choose(
            title, saying: advice,
            from: devices + found(Self.envelopeEndings).map { Item($0.label, $0.value.map(Source.file)) })
        return try chosen ?? .file(typedPath())
    }

    func file(_ title: String, endingIn endings: [String]) throws -> String {
        try screen.choose(title, saying: advice, from: found(endings)) ?? typedPath()
    }

    /// Returns the path of a new file for the watcher, or nil if the person chose a QR code.
    func destination(_ title: String, named stem: String) throws -> String? {
        try screen.choose(
            title, saying: places.stick == nil ? nil : "To write a file, plug in a request stick.",
            from: [Item("Show a QR code", nil)] + newFiles(named: stem, ending: "json").map { Item($0.label, $0.value) }
        )
    }

    func backupDestination() throws -> String {
        try screen.choose(
            "Back up",
            saying: "Write it to a spare stick that never goes into the online machine. Whoever gets the file can "
                + "guess at its password for as long as they like.",
            from: newFiles(named: "vault", ending: "backup"))
    }

    private func newFiles(named stem: String, ending: String) -> [Item<String>] {
        places.folders().map { folder in
            let path: String = Places.unusedPath("\(folder)/\(stem)", ending: ending)
            return Item("Write the file \(places.label(of: path))", path)
        }
    }

    private var advice: String {
        places.stick == nil
            ? "Files of this kind, here or on a mounted stick, are listed newest first."
            : "The newest files of a request stick appear here once it is plugged in."
    }

    /// The last item has no path, and stands for one that is to be typed.
    private func found(_ endings: [String]) throws -> [Item<String?>] {
        let paths: [String] = places.files(endingIn: endings).filter {
            !places.label(of: $0).contains(Self.responseMark)
        }
        let room: Int = try max(3, screen.terminal.size.rows - Self.otherRows - screen.status().count)
        let rest: String = paths.count > room ? " (\(pluralized(paths.count - room, "older file")) not listed)" : ""
        return paths.prefix(room).map { Item("The file \(places.label(of: $0))", $0) }
            + [Item("Another file or folder\(rest)", nil)]
    }

    /// A path is typed as the lists show it. The prefix also keeps it from passing for an option.
    private func typedPath() throws -> String {
        let typed: String = try screen.ask(places.stick == nil ? "Its path" : "Its path, such as usb1/request.json")
        return typed.hasPrefix("/") ? typed : "\(places.stick?.folder ?? ".")/\(typed)"
    }
}
