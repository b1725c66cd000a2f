import Failures
import Glibc
import Platform

/// The folders where the menu looks for files and offers to write them. It reads only names and dates: a file's content
/// is for a fresh process.
struct Places {
    let stick: Stick?

    /// On the image these are the request sticks. Elsewhere they are the desktop's mounted media and the current folder.
    func folders() -> [String] {
        if let stick { return Self.subfolders(of: stick.folder) }
        let media: [String] = Environment.value("USER").map { ["/media/\($0)", "/run/media/\($0)"] } ?? []
        return media.flatMap(Self.subfolders) + ["."]
    }

    /// What lies in the folder and one level below.
    static func contents(of folder: String) -> [String] { ([folder] + subfolders(of: folder)).flatMap(entries) }

    /// The files with one of these endings, newest first.
    func files(endingIn endings: [String]) -> [String] {
        let paths: [String] = folders().flatMap(Self.contents).filter { path in
            endings.contains { path.lowercased().hasSuffix(".\($0)") } && Files.kind(of: path) == .file
        }
        let dated: [(time: Int, path: String)] = paths.map { (Self.timeOfChange(of: $0), $0) }
        return dated.sorted { $0.time > $1.time }.map(\.path)
    }

    /// The path as the menu shows it, without the part that all share.
    func label(of path: String) -> String { String(path.trimmingPrefix("\(stick?.folder ?? ".")/")) }

    /// Returns `stem.ending`, or with a number if that is taken, so that the menu never replaces a file.
    static func unusedPath(_ stem: String, ending: String) -> String {
        var (path, number) = ("\(stem).\(ending)", 1)
        while access(path, F_OK) == 0 {
            number += 1
            path = "\(stem)-\(number).\(ending)"
        }
        return path
    }

    private static func subfolders(of folder: String) -> [String] {
        entries(of: folder).filter { Files.kind(of: $0) == .folder }
    }

    /// A folder that cannot be listed, such as another user's or a stick that was just pulled, has nothing to offer.
    private static func entries(of folder: String) -> [String] {
        ((try? Files.names(in: folder)) ?? []).filter { !$0.hasPrefix(".") }.map { "\(folder)/\($0)" }
    }

    private static func timeOfChange(of path: String) -> Int {
        var status = stat()
        return stat(path, &status) == 0 ? status.st_mtim.tv_sec : 0
    }
}
