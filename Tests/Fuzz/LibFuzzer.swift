import Codecs
import Platform

private let target: Target = {
    guard let target = Environment.value("COLDPAIR_FUZZ").flatMap(Target.init) else {
        fatalError("set COLDPAIR_FUZZ to one of \(Target.allCases.map(\.rawValue))")
    }
    return target
}()

@_cdecl("LLVMFuzzerTestOneInput")
public func testOneInput(_ start: UnsafePointer<UInt8>, _ count: Int) -> Int32 {
    do {
        try target.run(Bytes(UnsafeBufferPointer(start: start, count: count)))
    } catch {
        fatalError("\(error)")
    }
    return 0
}
