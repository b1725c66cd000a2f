import TestSupport

/// A model that takes random steps, and writes each one down so that a fault can be retold.
protocol RandomStory {
    var random: SeededGenerator { get set }
    var log: [String] { get set }
}

extension RandomStory {
    mutating func pick<Item>(_ items: [Item]) -> Item? { items.randomElement(using: &random) }
    mutating func chance(_ oneIn: Int) -> Bool { random.int(in: 1...oneIn) == 1 }
    mutating func note(_ text: String) { log.append("\(log.popLast() ?? "") \(text)") }
}
