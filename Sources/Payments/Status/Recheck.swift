import Platform

/// Asks the node again before a setback is believed, since the nodes behind one URL can disagree for a moment.
enum Recheck {
    /// The pauses add up to more than a block of a rollup, whose nodes show a transaction only once it is mined.
    private static let pausesInMilliseconds: [Int] = [100, 300, 900, 1800]

    /// Replaces the answer with what `askAgain` makes of it, until it is no longer doubtful or the pauses run out.
    static func settle<Answer>(_ first: Answer, while isDoubtful: (Answer) -> Bool, askAgain: (Answer) throws -> Answer)
        rethrows -> Answer
    {
        var answer = first
        for pause in pausesInMilliseconds where isDoubtful(answer) {
            Clock.sleep(milliseconds: pause)
            answer = try askAgain(answer)
        }
        return answer
    }
}
