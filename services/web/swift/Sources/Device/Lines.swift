/// The town's lines as they are now. A retired one is not among them.
struct Lines {
    /// In the book's order.
    let all: [Line]
    /// The server's mark for them, by which it knows that it need not send them again.
    let book: String?
    private let byID: [Int: Line]

    init(_ all: [Line], book: String? = nil) {
        self.all = all
        self.book = book
        byID = Dictionary(all.map { ($0.id, $0) }) { $1 }
    }

    subscript(id: Int) -> Line? { byID[id] }

    func known(_ ids: some Sequence<Int>) -> [Line] { ids.compactMap { byID[$0] } }

    func maySay(_ line: Line, with profile: Profile) -> Bool {
        line.branch != nil && (line.unlock == nil || profile.unlocked.contains(line.id))
    }

    func branches(for profile: Profile) -> [Branch] {
        var branches: [Branch] = []
        for line in all where maySay(line, with: profile) {
            if let index = branches.firstIndex(where: { $0.name == line.branch }) {
                branches[index].lines.append(line)
            } else if let name = line.branch {
                branches.append(Branch(name: name, lines: [line]))
            }
        }
        return branches
    }

    func text(of sign: Sign, on occasions: [String]) -> [Line] {
        known(sign.lines.filter { $0.occasion.map(occasions.contains) ?? true }.map(\.line))
    }

    func answer(of person: Townsperson, toCard kind: String, random: () -> Double) -> Line? {
        known(person.wants == "any" || person.wants == kind ? person.lines.liked : person.lines.other).pick(random)
    }
}

/// One part of the line book.
public struct Branch: Identifiable, Hashable, Sendable {
    public let name: String
    public internal(set) var lines: [Line]

    public var id: String { name }
}
