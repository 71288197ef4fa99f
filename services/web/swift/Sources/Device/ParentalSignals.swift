/// What a player has shared through Apple's Declared Age Range. Ask for the gates 13 and 16.
public struct SharedAgeRange: Hashable, Sendable {
    /// Nil for someone under the lowest gate.
    public var lowerBound: Int?
    public var upperBound: Int?
    /// Whether `activeParentalControls` has `communicationLimits`.
    public var hasCommunicationLimits: Bool

    public init(lowerBound: Int?, upperBound: Int?, hasCommunicationLimits: Bool) {
        self.lowerBound = lowerBound
        self.upperBound = upperBound
        self.hasCommunicationLimits = hasCommunicationLimits
    }
}

extension Signals {
    /// From `GKLocalPlayer.local`'s three flags, and an age range unless sharing was declined or failed.
    ///
    /// A region may override your gates, so a range counts as the youngest age that it could mean.
    public init(
        isUnderage: Bool, isPersonalizedCommunicationRestricted: Bool, isMultiplayerGamingRestricted: Bool,
        ageRange: SharedAgeRange?
    ) {
        self.init(
            age: ageRange.map { Age(years: min($0.lowerBound ?? 0, $0.upperBound ?? .max)) },
            underage: isUnderage,
            communicationRestricted: isPersonalizedCommunicationRestricted || ageRange?.hasCommunicationLimits == true,
            multiplayerRestricted: isMultiplayerGamingRestricted)
    }
}
