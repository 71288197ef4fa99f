/// Who is playing: what the app and the latest token say of them, and their profile.
@MainActor
final class Account {
    /// Names the first account that was used on this device.
    private static let heirKey = "\(ProfileStore.deviceKey).heir"

    var login: Login
    var claims = Claims()
    /// A digest of the token's `sub`. Nil for a guest, and until the first token is in.
    private(set) var key: String?
    private(set) var profile: ProfileStore
    private let storage: any ProfileStorage
    /// Guests use it, and accounts start from it.
    private let device: ProfileStore
    /// Where storage fails, these are all that there is.
    private var opened: [String: ProfileStore] = [:]
    /// The device's hides at the start. Nil once it is known who plays.
    private var hiddenAtStart: Set<String>?

    init(_ login: Login, storage: any ProfileStorage) {
        self.login = login
        self.storage = storage
        device = ProfileStore(storage)
        profile = device
        hiddenAtStart = Set(device.current.hidden.map(\.id))
    }

    var signals: Signals { login.signals.tightened(by: claims.signals) }

    /// Takes up a token's claims, and its account's profile.
    func adopt(_ token: String?) {
        claims = token.map(Claims.init(token:)) ?? Claims()
        key = claims.subject.map(Self.digest)
        let early = device.current.hidden.filter { hiddenAtStart?.contains($0.id) == false }
        hiddenAtStart = nil
        profile = key.map(open) ?? device
        // These were made while the first token was on its way, so they are this account's.
        for hidden in early { profile.update { $0.hide(hidden) } }
    }

    /// FNV-1a of the `sub` as JavaScript's `encodeURIComponent` gives it. It names stored profiles, so it must never
    /// change.
    nonisolated static func digest(_ subject: String) -> String {
        let hash = subject.percentEncoded.utf8.reduce(0xcbf2_9ce4_8422_2325) { ($0 ^ UInt64($1)) &* 0x100_0000_01b3 }
        return String((String(repeating: "0", count: 15) + String(hash, radix: 16)).suffix(16))
    }

    /// Nobody knows whose the device's profile was, so the first account gets all of it and later ones its hides.
    private func open(_ key: String) -> ProfileStore {
        if let store = opened[key] {
            store.reload()
            return store
        }
        device.reload()
        let isHeir = inherits(key)
        let first = device.current.fields.filter { isHeir || $0.key == "hidden" }
        let store = ProfileStore(storage, key: "\(ProfileStore.deviceKey).account-\(key)", first: first)
        opened[key] = store
        return store
    }

    private func inherits(_ key: String) -> Bool {
        do {
            if let heir = try storage.read(Self.heirKey) { return heir == key }
            try storage.write(key, to: Self.heirKey)
            return true
        } catch {
            return opened.isEmpty
        }
    }
}
