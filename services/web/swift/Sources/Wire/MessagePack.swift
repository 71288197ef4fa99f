import Foundation

/// Messages to and from bytes. They pass through `JSON`, so that Foundation's coders do the work of `Codable`.
enum MessagePack {
    struct Unreadable: Error {}

    static func encode(_ message: some Encodable) throws -> Data {
        var writer = Writer()
        writer.write(try JSON(encoding: message))
        return Data(writer.bytes)
    }

    static func decode<Message: Decodable>(_ type: Message.Type, from data: Data) throws -> Message {
        var reader = Reader(bytes: [UInt8](data))
        let value = try reader.read(depth: 0)
        guard reader.offset == data.count else { throw Unreadable() }
        return try value.decoded()
    }

    private struct Writer {
        var bytes: [UInt8] = []

        mutating func write(_ value: JSON) {
            switch value {
            case .null: bytes.append(0xc0)
            case .bool(let flag): bytes.append(flag ? 0xc3 : 0xc2)
            case .int(let number): write(number)
            case .double(let number): write(marker: 0xcb, number.bitPattern)
            case .string(let text):
                let count = text.utf8.count
                if (32..<256).contains(count) {
                    write(marker: 0xd9, UInt8(count))
                } else {
                    write(count: count, under: 32, short: 0xa0, long: 0xda)
                }
                bytes += text.utf8
            case .array(let items):
                write(count: items.count, under: 16, short: 0x90, long: 0xdc)
                for item in items { write(item) }
            case .object(let fields):
                write(count: fields.count, under: 16, short: 0x80, long: 0xde)
                for (key, field) in fields {
                    write(.string(key))
                    write(field)
                }
            }
        }

        private mutating func write(_ number: Int) {
            switch Int64(number) {
            case -32..<0x80: bytes.append(UInt8(truncatingIfNeeded: number))
            case 0...0xff: write(marker: 0xcc, UInt8(number))
            case 0...0xffff: write(marker: 0xcd, UInt16(number))
            case 0...0xffff_ffff: write(marker: 0xce, UInt32(number))
            case 0...: write(marker: 0xcf, UInt64(number))
            case (-0x80)...: write(marker: 0xd0, Int8(number))
            case (-0x8000)...: write(marker: 0xd1, Int16(number))
            case (-0x8000_0000)...: write(marker: 0xd2, Int32(number))
            default: write(marker: 0xd3, Int64(number))
            }
        }

        private mutating func write(count: Int, under limit: Int, short: UInt8, long: UInt8) {
            switch count {
            case ..<limit: bytes.append(short | UInt8(count))
            case ...0xffff: write(marker: long, UInt16(count))
            default: write(marker: long + 1, UInt32(count))
            }
        }

        private mutating func write(marker: UInt8, _ number: some FixedWidthInteger) {
            bytes.append(marker)
            bytes += withUnsafeBytes(of: number.bigEndian) { Array($0) }
        }
    }

    private struct Reader {
        /// Far deeper than any message, and far short of the stack.
        static let depthMax = 32

        let bytes: [UInt8]
        var offset = 0

        mutating func read(depth: Int) throws -> JSON {
            guard depth < Self.depthMax else { throw Unreadable() }
            let marker = Int(try bits(1))
            switch marker {
            case ..<0x80: return .int(marker)
            case ..<0x90: return try object(marker - 0x80, depth: depth)
            case ..<0xa0: return try array(marker - 0x90, depth: depth)
            case ..<0xc0: return try string(marker - 0xa0)
            case 0xc0: return .null
            case 0xc2, 0xc3: return .bool(marker == 0xc3)
            case 0xc4...0xc6: return try skip(count(1 << (marker - 0xc4)))
            case 0xc7...0xc9: return try skip(count(1 << (marker - 0xc7)) + 1)
            case 0xca: return .double(Double(Float(bitPattern: UInt32(try bits(4)))))
            case 0xcb: return .double(Double(bitPattern: try bits(8)))
            case 0xcc...0xcf:
                let number = try bits(1 << (marker - 0xcc))
                return Int(exactly: number).map(JSON.int) ?? .double(Double(number))
            case 0xd0...0xd3:
                let width = 1 << (marker - 0xd0)
                let spare = 64 - 8 * width
                return .int(Int(Int64(bitPattern: try bits(width) << spare) >> spare))
            case 0xd4...0xd8: return try skip(1 << (marker - 0xd4) + 1)
            case 0xd9...0xdb: return try string(count(1 << (marker - 0xd9)))
            case 0xdc, 0xdd: return try array(count(2 << (marker - 0xdc)), depth: depth)
            case 0xde, 0xdf: return try object(count(2 << (marker - 0xde)), depth: depth)
            case 0xe0...: return .int(marker - 0x100)
            default: throw Unreadable()
            }
        }

        private mutating func take(_ count: Int) throws -> ArraySlice<UInt8> {
            guard count <= bytes.count - offset else { throw Unreadable() }
            offset += count
            return bytes[offset - count..<offset]
        }

        private mutating func bits(_ width: Int) throws -> UInt64 {
            try take(width).reduce(0) { $0 << 8 | UInt64($1) }
        }

        /// Each item takes a byte at least, so a count that passes this is safe to allocate for.
        private mutating func count(_ width: Int) throws -> Int {
            let count = try bits(width)
            guard count <= bytes.count - offset else { throw Unreadable() }
            return Int(count)
        }

        /// No field is binary today, but one from a later release must not cost the message that carries it.
        private mutating func skip(_ count: Int) throws -> JSON {
            _ = try take(count)
            return .null
        }

        private mutating func string(_ count: Int) throws -> JSON {
            .string(String(decoding: try take(count), as: UTF8.self))
        }

        private mutating func array(_ count: Int, depth: Int) throws -> JSON {
            .array(try (0..<count).map { _ in try read(depth: depth + 1) })
        }

        private mutating func object(_ count: Int, depth: Int) throws -> JSON {
            var fields: [String: JSON] = [:]
            for _ in 0..<count {
                guard let key = try read(depth: depth + 1).string else { throw Unreadable() }
                fields[key] = try read(depth: depth + 1)
            }
            return .object(fields)
        }
    }
}
