// What the generated types are coded with.

/// One of a list of words to which a later server may add, so a `switch` over it needs a `default`.
public protocol OpenEnum: RawRepresentable, Hashable, Codable, Sendable, CustomStringConvertible
where RawValue == String {}

extension OpenEnum {
    public var description: String { rawValue }
}

private struct Key: CodingKey {
    let stringValue: String
    var intValue: Int? { nil }

    init(stringValue: String) { self.stringValue = stringValue }
    init?(intValue: Int) { nil }
}

struct FieldReader {
    private let container: KeyedDecodingContainer<Key>

    init(_ decoder: any Decoder) throws {
        container = try decoder.container(keyedBy: Key.self)
    }

    func read<Value: Decodable>(_ key: String) throws -> Value {
        try container.decode(Value.self, forKey: Key(stringValue: key))
    }

    func readIfPresent<Value: Decodable>(_ key: String) throws -> Value? {
        try container.decodeIfPresent(Value.self, forKey: Key(stringValue: key))
    }
}

struct FieldWriter {
    private var container: KeyedEncodingContainer<Key>

    init(_ encoder: any Encoder) {
        container = encoder.container(keyedBy: Key.self)
    }

    mutating func write(_ key: String, _ value: some Encodable) throws {
        try container.encode(value, forKey: Key(stringValue: key))
    }

    mutating func write<Value: Encodable & Equatable>(_ key: String, _ value: Value, unless empty: Value) throws {
        if value != empty { try write(key, value) }
    }
}
