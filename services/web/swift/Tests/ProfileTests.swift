import Foundation
import Testing

@testable import PlazaKit

@MainActor
struct ProfileTests {
    private let storage = MemoryStorage()
    private let released: String

    init() throws {
        released = try text(of: "services/web/sdk/tests/samples/profile-v1.json")
    }

    private func stored(_ suffix: String = "") throws -> JSON {
        try JSON(json: storage.items["plaza.profile\(suffix)"] ?? "")
    }

    @Test func theReleasedProfileOpensWholeAndIsWrittenBackTheSame() throws {
        storage.items = ["plaza.profile": released]
        let store = ProfileStore(storage)
        #expect(store.current.talks.map(\.days) == [3] && store.current.hidden.map(\.name) == ["Brisk Heron"])
        store.update { _ in }
        #expect(try stored() == JSON(json: released) && storage.items.count == 1)
    }

    @Test func aDamagedOneIsSetAsideAndItsSoundPartsAndUnknownFieldsAreKept() throws {
        let damaged =
            #"{"guest": 7, "pet": [1.5], "hidden": [3, {"id": "a", "handle": "", "x": 1}], "unlocked": [5, -1]}"#
        for text in ["{", "[]", damaged] {
            storage.items = ["plaza.profile": text]
            #expect(ProfileStore(storage).current.guest.count == 32 && storage.items["plaza.profile.damaged"] == text)
        }
        #expect(try stored()["pet"] == .array([.double(1.5)]) && stored()["unlocked"] == .array([.int(5)]))
        #expect(try stored()["hidden"].array?.map { $0["x"] } == [.int(1)])
    }

    @Test func aLaterVersionIsLeftUntouched() throws {
        let later = #"{"version": 2, "guest": "00112233445566778899"}"#
        storage.items = ["plaza.profile": later]
        ProfileStore(storage).update { $0.unlocked = [5] }
        let again = ProfileStore(storage).current
        #expect(again.unlocked == [5] && again.guest == "00112233445566778899")
        #expect(try storage.items["plaza.profile"] == later && stored(".v1")["version"] == .int(1))
    }

    @Test func storageThatCannotBeReadIsNotWrittenOver() {
        struct Locked: ProfileStorage {
            let behind: MemoryStorage
            func read(_ key: String) throws -> String? { throw Failure(description: "locked") }
            func write(_ text: String, to key: String) { behind.write(text, to: key) }
        }
        let store = ProfileStore(Locked(behind: storage))
        for id in [5, 6] { store.update { $0.unlocked.append(id) } }
        #expect(store.current.unlocked == [5, 6] && storage.items.isEmpty)
    }

    @Test func theFirstAccountGetsAllOfTheDevicesProfileAndLaterOnesItsHides() async throws {
        storage.items = ["plaza.profile": released]
        let scene = try await Scene.live(.token { jwt(#"{"sub": 18446744073709551615}"#) }) { $0.storage = storage }
        #expect(try stored(".account-\(Account.digest("18446744073709551615"))") == JSON(json: released))
        try scene.plaza.hide(id: "id1")
        #expect(try (0..<2).map { _ in try scene.plaza.talk(to: "moss").isGreeting } == [true, false])
        scene.plaza.changeLogin(to: .token(jwt(#"{"sub": "ben"}"#)))
        #expect(try scene.hello?.hidden == ["q2Zr8Lw0aBcDeFgHiJkLmN"] && scene.plaza.talk(to: "moss").isGreeting)
        #expect(try stored(".account-\(scene.plaza.account ?? "")")["unlocked"] == .array([]))
        #expect(storage.items["plaza.profile"] == released)
    }

    @Test func todayIsTheLocalDate() {
        let days = [-5, 9].map {
            Platform.day(of: Date(timeIntervalSince1970: 0), in: TimeZone(secondsFromGMT: $0 * 3_600)!)
        }
        #expect(days == ["1969-12-31", "1970-01-01"])
    }
}
