//! Where a bot may walk.

use pathfinding::prelude::astar;
use plaza_protocol::Tile;

pub const STRAIGHT: [(i32, i32); 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];
const DIAGONAL: [(i32, i32); 4] = [(1, -1), (1, 1), (-1, 1), (-1, -1)];

#[derive(Clone, Copy)]
pub struct Ground<'a>(pub &'a [String]);

impl Ground<'_> {
    pub fn is_open(self, tile: Tile) -> bool {
        self.0.get(tile.y as usize).and_then(|row| row.as_bytes().get(tile.x as usize)) == Some(&b'.')
    }

    /// The neighbour that way, unless it is blocked or the step would cut a corner.
    pub fn step(self, from: Tile, (dx, dy): (i32, i32)) -> Option<Tile> {
        let to = Tile::new(from.x + dx, from.y + dy);
        [to, Tile::new(to.x, from.y), Tile::new(from.x, to.y)].into_iter().all(|it| self.is_open(it)).then_some(to)
    }

    /// A shortest way after `from`. Empty where there is none.
    pub fn route(self, from: Tile, to: Tile) -> Vec<Tile> {
        let onward = |&tile: &Tile| {
            let ways = STRAIGHT.map(|way| (way, 10)).into_iter().chain(DIAGONAL.map(|way| (way, 14)));
            ways.filter_map(move |(way, cost)| Some((self.step(tile, way)?, cost)))
        };
        let at_least = |tile: &Tile| {
            let (dx, dy) = (tile.x.abs_diff(to.x), tile.y.abs_diff(to.y));
            10 * dx.max(dy) + 4 * dx.min(dy)
        };
        let found = self.is_open(to).then(|| astar(&from, onward, at_least, |tile| *tile == to)).flatten();
        found.map_or_else(Vec::new, |(tiles, _)| tiles.into_iter().skip(1).collect())
    }
}

#[test]
fn a_route_cuts_no_corner_and_crosses_no_wall() {
    let rows = [".#.#.", "...#."].map(String::from);
    let route = |x| Ground(&rows).route(Tile::new(0, 0), Tile::new(x, 0));
    assert_eq!(route(2), [(0, 1), (1, 1), (2, 1), (2, 0)].map(Tile::from));
    assert!(route(1).is_empty() && route(4).is_empty() && route(-1).is_empty());
}

#[test]
fn routes_are_as_short_as_the_shared_vectors() {
    use serde_json::{Value, from_value};

    let vectors: Value = serde_json::from_str(include_str!("../../shared/protocol/vectors/paths.json")).unwrap();
    for map in vectors["maps"].as_array().unwrap() {
        let rows: Vec<String> = from_value(map["rows"].clone()).unwrap();
        for way in map["ways"].as_array().unwrap() {
            // A bot does not look for the nearest tile, so it is asked for the one where the way ends.
            let [from, end]: [Tile; 2] = ["from", "end"].map(|name| from_value(way[name].clone()).unwrap());
            let tiles = [vec![from], Ground(&rows).route(from, end)].concat();
            let diagonal = tiles.windows(2).filter(|step| step[0].x != step[1].x && step[0].y != step[1].y).count();
            assert!(way["diagonal"] == diagonal && way["straight"] == tiles.len() - 1 - diagonal, "{way}: {tiles:?}");
        }
    }
}
