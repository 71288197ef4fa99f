/// Where one may walk.
struct Grid {
    private static let ways = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)].map(Way.init)
    /// 99/70 is √2 to four places, and whole costs let the search keep its frontier in buckets.
    private static let (straight, diagonal) = (70, 99)

    private let rows: [[UInt8]]

    init(rows: [String]) {
        self.rows = rows.map { Array($0.utf8) }
    }

    func isOpen(_ tile: Tile) -> Bool {
        tile.y >= 0 && tile.y < rows.count && tile.x >= 0 && tile.x < rows[tile.y].count
            && rows[tile.y][tile.x] == UInt8(ascii: ".")
    }

    /// A step never cuts a blocked corner.
    func allows(_ way: Way, from tile: Tile) -> Bool {
        let next = tile.moved(by: way)
        return isOpen(next) && isOpen(Tile(x: next.x, y: tile.y)) && isOpen(Tile(x: tile.x, y: next.y))
    }

    /// The tiles after `start` on a shortest way to `goal`, or to the nearest tile that can be reached.
    func path(from start: Tile, to goal: Tile) -> [Tile] {
        var costs = [start: 0]
        var before: [Tile: Tile] = [:]
        var frontier = [0: [start]]
        var best = start

        while best != goal, let cost = frontier.keys.min(), let bucket = frontier.removeValue(forKey: cost) {
            for tile in bucket where costs[tile] == cost {
                if tile.point.distance(to: goal.point) < best.point.distance(to: goal.point) { best = tile }
                for way in Self.ways where allows(way, from: tile) {
                    let next = tile.moved(by: way)
                    let total = cost + (way.dx != 0 && way.dy != 0 ? Self.diagonal : Self.straight)
                    guard total < costs[next, default: .max] else { continue }
                    costs[next] = total
                    before[next] = tile
                    frontier[total, default: []].append(next)
                }
            }
        }
        return sequence(first: best) { before[$0] }.dropLast().reversed()
    }
}
