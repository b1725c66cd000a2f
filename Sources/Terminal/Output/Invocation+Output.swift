import Platform

extension Invocation {
    /// Every file that a person asks for is checked here, before anything is unlocked or drafted.
    package func checkOutput(_ path: String) throws {
        try Files.checkOutside(stateOf: home(), path)
        try Files.checkWritable(path, replacing: has(.force))
    }
}
