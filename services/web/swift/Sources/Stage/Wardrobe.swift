// Looks and handles, built from a town's lists.

/// What is worn in one slot.
public struct Piece: Hashable, Sendable {
    public var name: String
    public var dye: String?

    public init(_ name: String, dye: String? = nil) {
        self.name = name
        self.dye = dye
    }

    /// The layers of a look such as `body.peach+hair_bob.cocoa`, back to front. Each name is a sprite's.
    public static func layers(of look: String) -> [Piece] {
        look.split(separator: "+", omittingEmptySubsequences: false).map { layer in
            let parts = layer.split(separator: ".", maxSplits: 1, omittingEmptySubsequences: false).map(String.init)
            return Piece(parts[0], dye: parts.dropFirst().first)
        }
    }
}

/// By slot. A slot that is left out is empty.
public typealias Outfit = [String: Piece]

extension Town {
    public func outfit(of look: String) -> Outfit {
        let layers = Piece.layers(of: look)
        return pieces.reduce(into: [:]) { outfit, slot in
            outfit[slot.slot] = layers.first { slot.names.contains($0.name) }
        }
    }

    /// Always one that the town accepts: what is missing or unknown becomes its slot's first choice.
    public func look(of outfit: Outfit) -> String {
        let layers = pieces.compactMap { slot -> String? in
            let worn = outfit[slot.slot]
            let name = slot.names.first { $0 == worn?.name } ?? (slot.optional ? nil : slot.names.first)
            let dye = slot.dyes.first { $0 == worn?.dye } ?? slot.dyes.first
            return name.map { name in dye.map { "\(name).\($0)" } ?? name }
        }
        return layers.isEmpty ? defaultFigure : layers.joined(separator: "+")
    }

    public func randomLook() -> String {
        var outfit = Outfit()
        for slot in pieces where !slot.optional || Bool.random() {
            outfit[slot.slot] = slot.names.randomElement().map { Piece($0, dye: slot.dyes.randomElement()) }
        }
        return look(of: outfit)
    }

    /// The words to show for a thing, in the town's language. One that has none is shown by its name.
    public func label(_ kind: LabelKind, _ name: String) -> String { labels[kind.rawValue]?[name] ?? name }

    /// The first layer of a look that the town does not have.
    func unknownLayer(in look: String) -> Piece? {
        guard look != defaultFigure else { return nil }
        return Piece.layers(of: look).first { layer in
            !pieces.contains { $0.names.contains(layer.name) && layer.dye.map($0.dyes.contains) ?? true }
        }
    }

    /// In tiles, by its first layer.
    func height(of look: String) -> Double {
        let sprite = String(look.prefix { $0 != "." && $0 != "+" })
        return (drawing.sizes[sprite] ?? drawing.sizes["default"])?.height ?? 1.5
    }

    func randomHandle(_ random: () -> Double) -> String {
        [handleWords.first, handleWords.second].compactMap { $0.pick(random) }.joined(separator: " ")
    }

    func townsperson(_ id: String) -> Townsperson? { townspeople.first { $0.id == id } }
}

extension Array {
    /// `random` gives from 0 up to 1.
    func pick(_ random: () -> Double) -> Element? { isEmpty ? nil : self[Int(random() * Double(count))] }
}

extension Line: Identifiable {}
extension Townsperson: Identifiable {}
