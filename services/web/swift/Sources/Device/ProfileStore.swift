/// Reads and writes one profile. Nothing in storage can make it fail, and it destroys nothing that it cannot read.
@MainActor
final class ProfileStore {
    nonisolated static let deviceKey = "plaza.profile"

    private(set) var current: Profile
    private let storage: any ProfileStorage
    private let mainKey: String
    private let first: [String: JSON]
    /// Where it is written. Nil once writing could destroy something.
    private var key: String?
    /// Memory is ahead of storage, which is full or shut.
    private var isUnsaved = false

    /// `first` is what it starts from if nothing is stored under `key`.
    init(_ storage: any ProfileStorage, key: String = deviceKey, first: [String: JSON] = [:]) {
        self.storage = storage
        self.first = first
        mainKey = key
        current = Profile(salvaging: first, guest: Profile.newGuest())
        reload()
    }

    /// Another `Plaza` may have written since.
    func reload() {
        guard !isUnsaved else { return }
        do {
            let main = try storage.read(mainKey)
            let mainFields = main.map(Self.parse)
            // A later release owns the main key, so this one writes beside it.
            let isNewer = mainFields?["version"]?.int ?? 0 > Profile.version
            let ownKey = isNewer ? "\(mainKey).v\(Profile.version)" : mainKey
            let own = isNewer ? try storage.read(ownKey) : main
            let fields = (isNewer ? own.map(Self.parse) : nil) ?? mainFields ?? first
            key = ownKey
            current = Profile(salvaging: fields, guest: current.guest)
            if main != nil, current.fields == fields { return }
            if let own { try storage.write(own, to: "\(mainKey).damaged") }
            try storage.write(current.fields.jsonText(), to: ownKey)
        } catch {
            // What could not be read or set aside must not be written over.
            (isUnsaved, key) = (true, nil)
        }
    }

    @discardableResult
    func update<Result>(_ change: (inout Profile) -> Result) -> Result {
        reload()
        let result = change(&current)
        do {
            if let key { try storage.write(current.fields.jsonText(), to: key) }
            isUnsaved = key == nil
        } catch {
            isUnsaved = true
        }
        return result
    }

    private nonisolated static func parse(_ text: String) -> [String: JSON] { (try? .init(json: text)) ?? [:] }
}
