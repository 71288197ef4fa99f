// Generated from the Rust types: PLAZA_UPDATE=1 cargo test -p plaza-protocol
// swift-format-ignore-file

public struct Drawing: Hashable, Sendable {
    public var tileSize: Int
    /// `#rrggbb`, behind and around the map.
    public var background: String?
    /// Paths within the town's folder, each served at `/v1/town/art/PATH`.
    public var images: [String]
    /// Each picture that the layers use. A cell or a stamp names one by its index plus one.
    public var tiles: [Drawing.TileArt]
    /// Which way a layer's cells are drawn, where that is not rightwards and down. It shows where pictures overlap.
    public var cellOrder: Drawing.CellOrder?
    /// The layers that show on a day with no occasion, back to front.
    public var layers: [Drawing.Layer]
    public var lights: [Drawing.Light]
    /// The others, back to front, each with how many of `layers` lie behind it.
    public var occasionLayers: [Drawing.OccasionLayer]
    public var occasionLights: [Drawing.Light]
    /// By name, such as `moss_right_walk0`.
    public var frames: [String: Drawing.Patch]
    /// By sprite. The entry `default` is always there, and serves the sprites that have none.
    public var sizes: [String: Drawing.Size]
}

extension Drawing: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.tileSize = try fields.read("tile_size")
        self.background = try fields.readIfPresent("background")
        self.images = try fields.read("images")
        self.tiles = try fields.read("tiles")
        self.cellOrder = try fields.readIfPresent("cell_order")
        self.layers = try fields.read("layers")
        self.lights = try fields.read("lights")
        self.occasionLayers = try fields.readIfPresent("occasion_layers") ?? []
        self.occasionLights = try fields.readIfPresent("occasion_lights") ?? []
        self.frames = try fields.read("frames")
        self.sizes = try fields.read("sizes")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.write("tile_size", self.tileSize)
        try fields.write("background", self.background, unless: nil)
        try fields.write("images", self.images)
        try fields.write("tiles", self.tiles)
        try fields.write("cell_order", self.cellOrder, unless: nil)
        try fields.write("layers", self.layers)
        try fields.write("lights", self.lights)
        try fields.write("occasion_layers", self.occasionLayers, unless: [])
        try fields.write("occasion_lights", self.occasionLights, unless: [])
        try fields.write("frames", self.frames)
        try fields.write("sizes", self.sizes)
    }
}

extension Drawing {
    /// Along each row, and then from row to row.
    public struct CellOrder: OpenEnum {
        public static let rightUp = Self(rawValue: "right_up")
        public static let leftDown = Self(rawValue: "left_down")
        public static let leftUp = Self(rawValue: "left_up")

        public let rawValue: String
        public init(rawValue: String) { self.rawValue = rawValue }
    }
}

extension Drawing {
    /// In a cell it is drawn with its bottom left corner on the cell's, plus `offset`.
    public struct TileArt: Hashable, Sendable {
        /// Each picture and its milliseconds. A still tile has one.
        public var frames: [Drawing.TileFrame]
        public var offset: SIMD2<Int>
        /// In a cell, where that is not the size of its first picture.
        public var size: SIMD2<Int>?
        /// In a cell, its centre goes on the cell's instead.
        public var centred: Bool
        /// `#rrggbb`. Its pixels of this colour are not drawn.
        public var transparent: String?
    }
}

extension Drawing.TileArt: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.frames = try fields.read("frames")
        self.offset = try fields.read("offset")
        self.size = try fields.readIfPresent("size")
        self.centred = try fields.readIfPresent("centred") ?? false
        self.transparent = try fields.readIfPresent("transparent")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.write("frames", self.frames)
        try fields.write("offset", self.offset)
        try fields.write("size", self.size, unless: nil)
        try fields.write("centred", self.centred, unless: false)
        try fields.write("transparent", self.transparent, unless: nil)
    }
}

extension Drawing {
    public struct Layer: Hashable, Sendable {
        public var name: String
        public var plane: Drawing.Plane
        public var opacity: Double
        /// `#rrggbb`, by which the colours of its pictures are multiplied.
        public var tint: String?
        public var offset: SIMD2<Double>
        /// Row by row, or empty. Zero is no tile. The top three bits flip it: horizontally, vertically, diagonally.
        public var cells: [Int]
        /// Tile objects and image layers.
        public var stamps: [Drawing.Stamp]
        /// It shows only on this occasion or, with `!` before the name, only off it.
        public var occasion: String?
    }
}

extension Drawing.Layer: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.name = try fields.read("name")
        self.plane = try fields.read("plane")
        self.opacity = try fields.read("opacity")
        self.tint = try fields.readIfPresent("tint")
        self.offset = try fields.read("offset")
        self.cells = try fields.read("cells")
        self.stamps = try fields.read("stamps")
        self.occasion = try fields.readIfPresent("occasion")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.write("name", self.name)
        try fields.write("plane", self.plane)
        try fields.write("opacity", self.opacity)
        try fields.write("tint", self.tint, unless: nil)
        try fields.write("offset", self.offset)
        try fields.write("cells", self.cells)
        try fields.write("stamps", self.stamps)
        try fields.write("occasion", self.occasion, unless: nil)
    }
}

extension Drawing {
    public struct Plane: OpenEnum {
        /// Under every figure.
        public static let ground = Self(rawValue: "ground")
        /// Among the figures, in the order of their bottom edges.
        public static let standing = Self(rawValue: "standing")
        /// Over every figure.
        public static let above = Self(rawValue: "above")
        /// Shown only after dark, and not dimmed by it.
        public static let glow = Self(rawValue: "glow")

        public let rawValue: String
        public init(rawValue: String) { self.rawValue = rawValue }
    }
}

extension Drawing {
    /// A picture placed freely. It turns about its bottom left corner, which is at `x`, `y`.
    public struct Stamp: Hashable, Sendable {
        /// As in a cell.
        public var tile: Int
        public var x: Double
        public var y: Double
        public var width: Double
        public var height: Double
        /// Degrees, clockwise.
        public var rotation: Double
        /// It multiplies the layer's.
        public var opacity: Double?
    }
}

extension Drawing.Stamp: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.tile = try fields.read("tile")
        self.x = try fields.read("x")
        self.y = try fields.read("y")
        self.width = try fields.read("width")
        self.height = try fields.read("height")
        self.rotation = try fields.read("rotation")
        self.opacity = try fields.readIfPresent("opacity")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.write("tile", self.tile)
        try fields.write("x", self.x)
        try fields.write("y", self.y)
        try fields.write("width", self.width)
        try fields.write("height", self.height)
        try fields.write("rotation", self.rotation)
        try fields.write("opacity", self.opacity, unless: nil)
    }
}

extension Drawing {
    /// A pool of light after dark.
    public struct Light: Hashable, Sendable {
        public var x: Double
        public var y: Double
        public var radius: Double
        public var colour: String
        /// As in a layer.
        public var occasion: String?
    }
}

extension Drawing.Light: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.x = try fields.read("x")
        self.y = try fields.read("y")
        self.radius = try fields.read("radius")
        self.colour = try fields.read("colour")
        self.occasion = try fields.readIfPresent("occasion")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.write("x", self.x)
        try fields.write("y", self.y)
        try fields.write("radius", self.radius)
        try fields.write("colour", self.colour)
        try fields.write("occasion", self.occasion, unless: nil)
    }
}

extension Drawing {
    /// How a sprite's frames stand in the world, whatever their resolution.
    public struct Size: Hashable, Sendable {
        /// In tiles.
        public var height: Double
        /// Where the feet are, as a share of the frame's height from its top.
        public var foot: Double
        /// The centre line, as a share of the frame's width from its left.
        public var centre: Double
    }
}

extension Drawing.Size: Codable {
    public init(from decoder: any Decoder) throws {
        let fields = try FieldReader(decoder)
        self.height = try fields.read("height")
        self.foot = try fields.read("foot")
        self.centre = try fields.read("centre")
    }

    public func encode(to encoder: any Encoder) throws {
        var fields = FieldWriter(encoder)
        try fields.write("height", self.height)
        try fields.write("foot", self.foot)
        try fields.write("centre", self.centre)
    }
}
