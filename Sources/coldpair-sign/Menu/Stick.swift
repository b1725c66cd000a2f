import Failures
import Glibc
import Platform

/// The menu's view of the bootable image, whose own scripts do all mounting. They keep a folder with each request
/// stick mounted read-only below it, a file of status lines, and two pipes to ask them by.
struct Stick {
    let folder: String

    /// Gives nil anywhere but on the image.
    init?() {
        guard let folder = Environment.value("COLDPAIR_STICK") else { return nil }
        self.folder = folder
    }

    func status() throws -> [String] {
        try Files.read("\(folder)/status").split(separator: 0x0a).map { String(decoding: $0, as: UTF8.self) }
    }

    /// Lets the request sticks be written until `flush`. One that is write-protected stays read-only, and a command
    /// that needs to write there says so itself.
    func allowWriting() throws { _ = try isGranted("write") }

    /// Returns once all that was written is on the sticks, and they are read-only again.
    func flush() throws {
        guard try isGranted("flush") else {
            throw Failure(
                .disk, "the request stick could not be flushed, so its new file may be incomplete",
                next: "Plug it in again, and repeat the step")
        }
    }

    /// Refuses to put keys, even encrypted ones, on a stick whose files show that it travels to the watcher.
    func checkStaysOffline(_ path: String) throws {
        let target: String = Files.resolved(Files.folder(of: path)) + "/"
        let sticks: [String] = Places(stick: self).folders().filter { target.hasPrefix(Files.resolved($0) + "/") }
        let names: [Substring] = sticks.flatMap(Places.contents).compactMap { $0.split(separator: "/").last }
        let marks: [String] = [FileChooser.responseMark, FileChooser.pairingMark]
        guard let name = names.first(where: { name in marks.contains { name.contains($0) } }) else { return }
        throw Failure(
            .usage, "this stick holds \(String(name).quoted), so it goes into the online machine",
            next: "Write the keys to a spare stick that stays offline")
    }

    private func isGranted(_ wish: String) throws -> Bool {
        try Descriptor(writing: "\(folder)/ask", flags: O_WRONLY).write("\(wish)\n")
        return try Files.read("\(folder)/answer") == Array("done\n".utf8)
    }
}
