// Today's hello, the ladder and unlocks. All of it happens on the device.

/// What a townsperson says when you talk to them.
public struct Talk: Hashable, Sendable {
    /// True for the first talk of the day.
    public let isGreeting: Bool
    /// In the order spoken: a greeting or an ordinary line, then the ladder's new line on the day a step is reached.
    public let lines: [Line]
    /// A line that has just been added to your line book.
    public let unlocked: Line?
}

extension Profile {
    private static let daysAStep = 3
    private static let unlocksMax = 30

    mutating func talk(
        to person: Townsperson, lines: Lines, today: String, lastSaid: Int?, random: () -> Double
    ) -> Talk {
        let index = talks.firstIndex { $0.id == person.id } ?? talks.endIndex
        if index == talks.endIndex { talks.append(Talks(id: person.id)) }
        // Any other date is a new one: a clock that was once set far ahead must not silence the greetings for years.
        let isGreeting = talks[index].last != today
        if isGreeting {
            talks[index].last = today
            talks[index].days += 1
        }
        let (step, daysOver) = talks[index].days.quotientAndRemainder(dividingBy: Self.daysAStep)
        let climbed = person.lines.ladder.prefix(step)

        let pool = lines.known(isGreeting ? person.lines.greetings : person.lines.ordinary + climbed)
        let opening = pool.filter { $0.id != lastSaid }.pick(random) ?? pool.pick(random)
        let news = isGreeting && daysOver == 0 ? lines.known(climbed.dropFirst(step - 1)) : []
        let unlocked = unlock(from: lines, today: today) {
            if case .ladder(person.id, let needed) = $0 { needed <= step } else { false }
        }
        return Talk(isGreeting: isGreeting, lines: [opening].compactMap { $0 } + news, unlocked: unlocked)
    }

    mutating func reach(level: Int, lines: Lines, today: String) -> Line? {
        unlock(from: lines, today: today) {
            if case .level(let needed) = $0 { needed <= level } else { false }
        }
    }

    /// Opens the first line that is earned and still shut. One that has to wait is opened on a later day.
    private mutating func unlock(from lines: Lines, today: String, isEarned: (Unlock) -> Bool) -> Line? {
        guard unlockedOn != today, unlocked.count < Self.unlocksMax,
            let line = lines.all.first(where: { $0.unlock.map(isEarned) == true && !unlocked.contains($0.id) })
        else { return nil }
        unlocked.append(line.id)
        unlockedOn = today
        return line
    }
}
