import Failures

extension Failure {
    /// Whether a node or an explorer failed, as opposed to this machine or the person.
    package var isAboutServer: Bool {
        [.nodeUnreachable, .nodeSlow, .nodeBadReply, .nodeRefused, .wrongChain].contains(code)
    }
}

/// The result is nil if the node refuses. Nodes word pruned state in too many ways to tell it from other refusals.
@discardableResult
package func unlessPruned<Value>(_ read: () throws -> Value) throws -> Value? {
    do {
        return try read()
    } catch let failure as Failure where failure.code == .nodeRefused || failure.code == .nodeBadReply {
        return nil
    }
}

/// The result is nil if a server fails, for a caller that can go on with what it has.
package func unlessServerFails<Value>(_ read: () throws -> Value) throws -> Value? {
    do {
        return try read()
    } catch let failure as Failure where failure.isAboutServer {
        return nil
    }
}
