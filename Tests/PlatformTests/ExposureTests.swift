import CLinux
import Glibc
import Platform
import TestSupport
import Testing

struct ExposureTests {
    let root: TemporaryFolder

    init() throws { root = try TemporaryFolder() }

    @Test func aMachineWithoutProcShowsNone() throws {
        #expect(try Exposure.current(root: root.path) == [])
    }

    @Test func findsRoutesOnInterfacesThatAreUp() throws {
        try root.write("Iface\tDestination\neth0\t00000000\neth0\t0000A8C0\neth1\t0000000A\n", to: "proc/net/route")
        try root.write(
            "00 80 00 00 00 00 00 00 01       lo\nfe80 40 00 00 00 00 00 00 01 wlan0\n", to: "proc/net/ipv6_route")
        try root.write("up\n", to: "sys/class/net/eth0/operstate")
        try root.write("down\n", to: "sys/class/net/eth1/operstate")
        let expected: [Exposure] = [.networkRoute(interface: "eth0"), .networkRoute(interface: "wlan0")]
        #expect(try Exposure.current(root: root.path) == expected)
    }

    @Test(arguments: [
        ([:], true), (["dm/uuid": "CRYPT-LUKS2-1"], false), (["dm/uuid": "LVM-1", "slaves/sda1/size": "1"], true),
        (["dm/uuid": "LVM-1", "slaves/dm-0/dm/uuid": "CRYPT-LUKS2-1"], false),
        (["slaves/dm-0/dm/uuid": "CRYPT-LUKS2-1", "slaves/sdb1/size": "1"], true),
    ])
    func findsSwapThatIsNotWhollyEncrypted(device: [String: String], isExposed: Bool) throws {
        try root.write("Filename\tType\n/swapfile  file\n/dev/zram0  partition\n", to: "proc/swaps")
        var status = stat()
        stat(try root.write("", to: "swapfile"), &status)
        for (name, text) in device {
            try root.write(
                text, to: "sys/dev/block/\(coldpair_major(status.st_dev)):\(coldpair_minor(status.st_dev))/\(name)")
        }
        #expect(try Exposure.current(root: root.path) == (isExposed ? [.unencryptedSwap(path: "/swapfile")] : []))
    }
}
