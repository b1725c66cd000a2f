import CLinux
import Glibc
import Synchronization

/// Spreads work over the cores, with plain threads that end with the call.
@usableFromInline
package enum Parallel {
    /// A chunk is small enough to share the work evenly, and large enough that taking one costs nothing.
    @usableFromInline static let chunkSize: Int = 64

    /// Works like `items.map(transform)`: the order is kept, and the failure thrown is that of the first item to fail.
    @inlinable
    package static func map<Items: RandomAccessCollection & Sendable, Value: Sendable, Fault: Error>(
        _ items: Items, _ transform: @escaping @Sendable (Items.Element) throws(Fault) -> Value
    ) throws(Fault) -> [Value] {
        join(try mapChunks(of: items) { chunk throws(Fault) in try chunk.map(transform) })
    }

    /// Works like `items.flatMap(transform)`.
    @inlinable
    package static func flatMap<Items: RandomAccessCollection & Sendable, Value: Sendable>(
        _ items: Items, _ transform: @escaping @Sendable (Items.Element) -> [Value]
    ) -> [Value] {
        join(mapChunks(of: items) { $0.flatMap(transform) })
    }

    /// Runs two jobs that cannot be split, side by side if the `count` of items that they go through makes that pay.
    package static func both<First, Second: Sendable>(
        over count: Int, _ first: () -> First, and second: @escaping @Sendable () -> Second
    ) -> (First, Second) {
        guard count > chunkSize else { return (first(), second()) }
        let fromHelper = Mutex<Second?>(nil)
        let job = Job { fromHelper.withLock { $0 = second() } }
        let value: First = withUnsafePointer(to: job) { job in
            let helper: pthread_t? = start(job)
            defer { if let helper { pthread_join(helper, nil) } }
            return first()
        }
        return (value, fromHelper.withLock { $0 } ?? second())
    }

    /// Gives one value for each run of items, in order. No run is empty.
    // Unless this is inlinable it is not specialised, and copies each value through its type's witnesses.
    @inlinable
    package static func mapChunks<Items: RandomAccessCollection & Sendable, Value: Sendable, Fault: Error>(
        of items: Items, _ transform: @escaping @Sendable (Items.SubSequence) throws(Fault) -> Value
    ) throws(Fault) -> [Value] {
        guard items.count > chunkSize else { return items.isEmpty ? [] : [try transform(items[...])] }
        let chunkCount: Int = (items.count + chunkSize - 1) / chunkSize
        let nextChunk = Atomic<Int>(0)
        let results = Mutex([Result<Value, Fault>?](repeating: nil, count: chunkCount))
        run(onThreadsUpTo: chunkCount) {
            while case let chunk = nextChunk.add(1, ordering: .relaxed).oldValue, chunk < chunkCount {
                let result = Result { () throws(Fault) in
                    try transform(items.dropFirst(chunk * chunkSize).prefix(chunkSize))
                }
                results.withLock { $0[chunk] = result }
                if case .failure = result { nextChunk.store(chunkCount, ordering: .relaxed) }
            }
        }
        // A chunk has no result only if one before it has failed.
        var values: [Value] = []
        for case let result? in results.withLock({ $0 }) { values.append(try result.get()) }
        return values
    }

    @inlinable
    static func join<Value>(_ chunks: [[Value]]) -> [Value] {
        if chunks.count == 1 { return chunks[0] }
        var values: [Value] = []
        values.reserveCapacity(chunks.reduce(0) { $0 + $1.count })
        for chunk in chunks { values += chunk }
        return values
    }

    /// The calling thread is one of the workers, so the work is done even if no other thread can be started.
    ///
    /// `withoutActuallyEscaping` would put the length of this file's path in the program, and so spoil `make dist`.
    @usableFromInline
    static func run(onThreadsUpTo most: Int, _ work: @escaping () -> Void) {
        let count: Int = min(most, Int(coldpair_usable_cores()))
        withUnsafePointer(to: Job(run: work)) { job in
            let helpers: [pthread_t] = (1..<max(count, 1)).compactMap { _ in start(job) }
            work()
            for helper in helpers { pthread_join(helper, nil) }
        }
    }

    private struct Job {
        let run: () -> Void
    }

    private static func start(_ job: UnsafePointer<Job>) -> pthread_t? {
        var thread = pthread_t()
        let status: Int32 = pthread_create(
            &thread, nil,
            { job in
                job?.assumingMemoryBound(to: Job.self).pointee.run()
                return nil
            }, UnsafeMutableRawPointer(mutating: job))
        return status == 0 ? thread : nil
    }
}
