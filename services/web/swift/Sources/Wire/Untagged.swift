// The types whose case is told by their shape on the wire.

/// What adds a line to a collector's book.
public enum Unlock: Hashable, Sendable {
    case ladder(townsperson: String, step: Int)
    case level(Int)
    /// From a later release. The line stays shut.
    case unknown
}

extension Unlock: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        if let townsperson: String = try fields.readIfPresent("townsperson") {
            self = .ladder(townsperson: townsperson, step: try fields.read("step"))
        } else {
            self = try fields.readIfPresent("level").map(Unlock.level) ?? .unknown
        }
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        switch self {
        case .ladder(let townsperson, let step):
            try fields.write("townsperson", townsperson)
            try fields.write("step", step)
        case .level(let level): try fields.write("level", level)
        case .unknown: break
        }
    }
}

extension MapObject {
    public enum Property: Hashable, Sendable {
        case flag(Bool)
        case number(Double)
        case text(String)
    }
}

extension MapObject.Property: Codable {
    public init(from decoder: any Decoder) throws {
        if let flag = try? Bool(from: decoder) {
            self = .flag(flag)
        } else if let number = try? Double(from: decoder) {
            self = .number(number)
        } else {
            self = .text(try String(from: decoder))
        }
    }

    public func encode(to encoder: any Encoder) throws {
        switch self {
        case .flag(let value): try value.encode(to: encoder)
        case .number(let value): try value.encode(to: encoder)
        case .text(let value): try value.encode(to: encoder)
        }
    }
}
