import PlazaKit
import Testing

/// Every row of the table in docs/safety.md.
struct ParentalSignalsTests {
    private static let ranges: [(lower: Int?, upper: Int?, age: Age)] = [
        (16, nil, .from16), (18, nil, .from16), (16, 17, .from16),
        (13, 15, .from13To15), (14, 17, .from13To15), (15, nil, .from13To15),
        (12, 15, .under13), (0, 12, .under13), (0, 17, .under13), (nil, 12, .under13), (nil, 17, .under13),
        (nil, nil, .under13), (-1, nil, .under13), (16, 12, .under13),
    ]

    @Test(arguments: 0..<8)
    func eachFlagAndRangeGivesItsSignal(flags: Int) {
        let (underage, communication, multiplayer) = (flags & 1 > 0, flags & 2 > 0, flags & 4 > 0)
        func signals(_ range: SharedAgeRange?) -> Signals {
            Signals(
                isUnderage: underage, isPersonalizedCommunicationRestricted: communication,
                isMultiplayerGamingRestricted: multiplayer, ageRange: range)
        }
        var expected = Signals(
            underage: underage, communicationRestricted: communication, multiplayerRestricted: multiplayer)
        #expect(signals(nil) == expected)
        for (lower, upper, age) in Self.ranges {
            for limits in [false, true] {
                (expected.age, expected.communicationRestricted) = (age, communication || limits)
                #expect(
                    signals(SharedAgeRange(lowerBound: lower, upperBound: upper, hasCommunicationLimits: limits))
                        == expected)
            }
        }
    }

    @Test func theYoungerBandWinsEitherWayRound() {
        for (younger, older) in [(Age.under13, Age.from13To15), (.under13, .from16), (.from13To15, .from16)] {
            #expect(Signals(age: younger).tightened(by: Signals(age: older)).age == younger)
            #expect(Signals(age: older).tightened(by: Signals(age: younger)).age == younger)
        }
    }
}
