import Foundation

/// What a token says of its player. The signature is not checked, which is the server's job.
struct Claims {
    var subject: String?
    var signals = Signals()
    var look: String?
    var level: Int?
}

extension Claims {
    /// Anything but a JWT claims nothing.
    init(token: String) {
        self.init()
        guard let part = token.split(separator: ".", omittingEmptySubsequences: false).dropFirst().first else { return }
        let base64 = String(part.map { $0 == "-" ? "+" : $0 == "_" ? "/" : $0 })
        guard let payload = Data(base64Encoded: base64 + String(repeating: "=", count: -base64.count & 3)),
            let fields = try? JSONDecoder().decode([String: JSON].self, from: payload).filter({ $0.value != .null })
        else { return }

        struct Numbered: Decodable { let sub: UInt64 }
        // A numeric `sub` is the same account as its digits, which a double would round.
        subject =
            fields["sub"]?.string ?? fields["sub"]?.int?.description
            ?? (try? JSONDecoder().decode(Numbered.self, from: payload))?.sub.description
        look = fields["figure"]?.string
        level = fields["level"]?.int

        // A signal that can't be read restricts, and is never taken for absent.
        func flag(_ name: String) -> Bool { fields[name, default: .bool(false)] != .bool(false) }
        let age = fields["age"].flatMap(Age.init(claim:))
        signals = Signals(
            age: age, underage: flag("underage") || (age == nil && fields["age"] != nil),
            communicationRestricted: flag("communication_restricted"),
            multiplayerRestricted: flag("multiplayer_restricted"))
    }
}

extension Age {
    /// A band, or a number of years.
    fileprivate init?(claim: JSON) {
        switch claim {
        case .int(let years): self.init(years: years)
        case .double(let years): self.init(years: Int(max(0, min(years, 150))))
        case .string(let text) where text.count <= 3 && text.allSatisfy(\.isNumber):
            guard let years = Int(text) else { return nil }
            self.init(years: years)
        case .string(let text): self.init(rawValue: text)
        default: return nil
        }
    }
}
