import Codecs
import Database
import Node

/// Receives warnings for the person, and the progress of long work.
package struct Observer {
    package let warn: (String) -> Void
    /// Nil ends the work's progress line.
    package let progress: (String?) -> Void

    package init(warn: @escaping (String) -> Void, progress: @escaping (String?) -> Void) {
        self.warn = warn
        self.progress = progress
    }
}

/// The store, joined to one network. Nothing is dialled until a question needs it.
package struct ChainSession {
    package let store: Store
    package let network: Network
    package let node: Node
    package let observer: Observer
    package let explorer: Explorer?
    private let timeoutSeconds: Int

    package init(store: Store, network: Network, timeoutSeconds: Int, observer: Observer) throws {
        guard !network.looksDead else { throw network.deadFailure }
        self.store = store
        self.network = network
        self.observer = observer
        self.timeoutSeconds = timeoutSeconds
        let route = Route(proxy: network.proxy, timeoutSeconds: timeoutSeconds)
        node = try Node(chainID: network.chainID, urls: network.urls, by: route, warn: observer.warn)
        explorer = try network.explorerAPI.map {
            try Explorer($0, chainID: network.chainID, by: route, warn: observer.warn)
        }
    }

    /// The same store, joined to another network.
    func on(_ other: Network) throws -> ChainSession {
        try ChainSession(store: store, network: other, timeoutSeconds: timeoutSeconds, observer: observer)
    }

    /// Asks many queries, and reports progress when they take more than one batch.
    package func ask<Value>(each queries: [Query<Value>], doing work: String) throws -> [Value] {
        let step: Int = 1000
        guard queries.count > step else { return try node.ask(.all(queries)) }
        defer { observer.progress(nil) }
        var values: [Value] = []
        for chunk in queries.chunks(of: step) {
            observer.progress("\(work): \(values.count) of \(queries.count)")
            values += try node.ask(.all(chunk))
        }
        return values
    }
}

/// A type that does one job with a session. Jobs have types of their own, so that the session stays small.
package protocol SessionClient {
    var session: ChainSession { get }
}

extension SessionClient {
    package var store: Store { session.store }
    package var network: Network { session.network }
    package var node: Node { session.node }
    package var observer: Observer { session.observer }
}
