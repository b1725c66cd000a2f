import CLinux
import Glibc

/// Reads what /proc and /sys say about routes and swap.
struct KernelTables {
    /// The root is empty, except in tests.
    let root: String

    /// The interfaces other than loopback that have a route and are not known to be down.
    func routedInterfaces() throws -> [String] {
        let version4: [String] = try rows(of: "/proc/net/route").dropFirst().compactMap(\.first)
        let version6: [String] = try rows(of: "/proc/net/ipv6_route").compactMap(\.last)
        // "*" stands for a route that only rejects packets.
        return try Set(version4 + version6).subtracting(["lo", "*"]).sorted().filter {
            try rows(of: "/sys/class/net/\($0)/operstate") != [["down"]]
        }
    }

    func unencryptedSwap() throws -> [String] {
        try rows(of: "/proc/swaps").dropFirst().compactMap(\.first).filter { path in
            try !path.hasPrefix("/dev/zram") && !isEncrypted(device: deviceFolder(holding: path))
        }
    }

    /// The folder in /sys for a partition, or for the device that a file lies on.
    private func deviceFolder(holding path: String) -> String? {
        var status = stat()
        guard stat(root + path, &status) == 0 else { return nil }
        let device: dev_t = status.st_mode & S_IFMT == S_IFBLK ? status.st_rdev : status.st_dev
        return "/sys/dev/block/\(coldpair_major(device)):\(coldpair_minor(device))"
    }

    /// Whether it is a dm-crypt device, or lies wholly on such devices, as a logical volume may.
    private func isEncrypted(device folder: String?) throws -> Bool {
        guard let folder else { return false }
        if try rows(of: "\(folder)/dm/uuid").first?.first?.hasPrefix("CRYPT-") == true { return true }
        let lower: [String] = try Files.names(in: "\(root)\(folder)/slaves")
        return try !lower.isEmpty && lower.allSatisfy { try isEncrypted(device: "\(folder)/slaves/\($0)") }
    }

    /// A table that is absent, or hidden from this user, has no rows.
    private func rows(of path: String) throws -> [[String]] {
        guard access(root + path, R_OK) == 0 else { return [] }
        return try Files.read(root + path).split(separator: 0x0a).map { line in
            line.split { $0 == 0x20 || $0 == 0x09 }.map { String(decoding: $0, as: UTF8.self) }
        }
    }
}
