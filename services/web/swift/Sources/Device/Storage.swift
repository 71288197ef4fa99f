import Foundation

/// Where the device keeps the profile. While either call throws, the profile lives in memory.
@MainActor
public protocol ProfileStorage {
    func read(_ key: String) throws -> String?
    func write(_ text: String, to key: String) throws
}

extension UserDefaults: ProfileStorage {
    @MainActor public func read(_ key: String) -> String? { string(forKey: key) }
    @MainActor public func write(_ text: String, to key: String) { set(text, forKey: key) }
}

/// Keeps nothing past the process, so each one is a new collector.
@MainActor
public final class MemoryStorage: ProfileStorage {
    public var items: [String: String] = [:]

    public init() {}

    public func read(_ key: String) -> String? { items[key] }
    public func write(_ text: String, to key: String) { items[key] = text }
}
