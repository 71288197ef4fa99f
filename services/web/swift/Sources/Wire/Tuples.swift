// The types that are arrays on the wire.

/// One move in `moved`. The step ends at the message's `clock` plus `offset`.
struct Step: Hashable, Sendable {
    var seat: Int
    var tile: Tile
    var run: Bool
    var offset: Double
}

/// A tile of an echo's path, and when the step onto it ended.
struct Footstep: Hashable, Sendable {
    var tile: Tile
    var ms: Double
}

extension Drawing {
    /// A rectangle of one of `images`.
    public struct Patch: Hashable, Sendable {
        public var image: Int
        public var x: Int
        public var y: Int
        public var width: Int
        public var height: Int
    }

    public struct TileFrame: Hashable, Sendable {
        public var patch: Patch
        public var milliseconds: Int
    }

    public struct OccasionLayer: Hashable, Sendable {
        /// How many of `layers` lie behind it.
        public var behind: Int
        public var layer: Layer
    }
}

extension Tile: Codable {
    public init(from decoder: any Decoder) throws {
        var items = try decoder.unkeyedContainer()
        try self.init(x: items.next(), y: items.next())
    }

    public func encode(to encoder: any Encoder) throws { try encoder.write(x, y) }
}

extension Step: Codable {
    init(from decoder: any Decoder) throws {
        var items = try decoder.unkeyedContainer()
        try self.init(
            seat: items.next(), tile: Tile(x: items.next(), y: items.next()), run: items.next(), offset: items.next())
    }

    func encode(to encoder: any Encoder) throws { try encoder.write(seat, tile.x, tile.y, run, offset) }
}

extension Footstep: Codable {
    init(from decoder: any Decoder) throws {
        var items = try decoder.unkeyedContainer()
        try self.init(tile: Tile(x: items.next(), y: items.next()), ms: items.next())
    }

    func encode(to encoder: any Encoder) throws { try encoder.write(tile.x, tile.y, ms) }
}

extension Drawing.Patch: Codable {
    public init(from decoder: any Decoder) throws {
        var items = try decoder.unkeyedContainer()
        try self.init(image: items.next(), x: items.next(), y: items.next(), width: items.next(), height: items.next())
    }

    public func encode(to encoder: any Encoder) throws { try encoder.write(image, x, y, width, height) }
}

extension Drawing.TileFrame: Codable {
    public init(from decoder: any Decoder) throws {
        var items = try decoder.unkeyedContainer()
        try self.init(patch: items.next(), milliseconds: items.next())
    }

    public func encode(to encoder: any Encoder) throws { try encoder.write(patch, milliseconds) }
}

extension Drawing.OccasionLayer: Codable {
    public init(from decoder: any Decoder) throws {
        var items = try decoder.unkeyedContainer()
        try self.init(behind: items.next(), layer: items.next())
    }

    public func encode(to encoder: any Encoder) throws { try encoder.write(behind, layer) }
}

extension UnkeyedDecodingContainer {
    fileprivate mutating func next<Value: Decodable>() throws -> Value { try decode(Value.self) }
}

extension Encoder {
    fileprivate func write(_ values: any Encodable...) throws {
        var items = unkeyedContainer()
        for value in values { try items.encode(value) }
    }
}
