//! Which tiles of a map a shape covers.

use crate::tiled::{Layer, Map, Object, Point, Shape};
use plaza_protocol::Tile;
use std::ops::Range;

/// For one map. A step is one point of an outline, one row that a side crosses, or one tile.
/// `docs/maps.md` states the same number.
pub(super) const STEPS_MAX: usize = 1 << 24;

pub(super) struct Cover<'a> {
    map: &'a Map,
    steps: usize,
}

impl<'a> Cover<'a> {
    pub fn new(map: &'a Map) -> Self {
        Self { map, steps: 0 }
    }

    /// Once it is, outlines cover nothing.
    pub fn is_spent(&self) -> bool {
        self.steps > STEPS_MAX
    }

    /// Each tile of the map whose centre an object covers, or that its line runs through.
    pub fn object(&mut self, layer: &Layer, object: &Object) -> Vec<Tile> {
        let shift = self.map.shift(layer);
        match object.shape {
            Shape::Rectangle | Shape::Picture { .. } => self.rectangle(object, shift),
            _ => self.outline(object, |(x, y)| (x + shift.0, y + shift.1)),
        }
    }

    /// The same for any shape, which `place` takes to the town's pixels. A line may give a tile twice.
    pub fn outline(&mut self, object: &Object, place: impl Fn(Point) -> Point) -> Vec<Tile> {
        if self.is_spent() {
            return Vec::new();
        }
        let (width, height) = (f64::from(self.map.tile_size.0), f64::from(self.map.tile_size.1));
        let corners: Vec<_> = object.outline().into_iter().map(place).map(|(x, y)| (x / width, y / height)).collect();
        let spans = match object.shape {
            Shape::Polyline(_) => along(&corners, self.map.height),
            _ => inside(&corners, self.map.height),
        };
        self.steps += 1 + corners.len() + 2 * spans.len();
        let mut tiles = Vec::new();
        for (y, Range { start, end }) in spans {
            let columns = within(start, end, self.map.width);
            self.steps += columns.len();
            if self.is_spent() {
                break;
            }
            tiles.extend(columns.map(|x| Tile::new(x, y)));
        }
        tiles
    }

    /// Towns of format 1 rest on exactly how this rounds, and on its having no limit but the number of objects.
    fn rectangle(&self, object: &Object, shift: Point) -> Vec<Tile> {
        let (width, height) = (f64::from(self.map.tile_size.0), f64::from(self.map.tile_size.1));
        let corners = [(0.0, 0.0), (1.0, 0.0), (0.0, 1.0), (1.0, 1.0)].map(|(across, down)| object.point(across, down));
        let span = |tiles: [f64; 4], count: usize| {
            within(tiles.into_iter().fold(f64::MAX, f64::min), tiles.into_iter().fold(f64::MIN, f64::max).ceil(), count)
        };
        let columns = span(corners.map(|(x, _)| (x + shift.0) / width), self.map.width);
        let rows = span(corners.map(|(_, y)| (y + shift.1) / height), self.map.height);
        let (covers, centre) = (object.cover(), |tile: i32, size: f64| (f64::from(tile) + 0.5) * size);
        let in_box = rows.flat_map(|y| columns.clone().map(move |x| Tile::new(x, y)));
        in_box.filter(|tile| covers((centre(tile.x, width) - shift.0, centre(tile.y, height) - shift.1))).collect()
    }
}

/// A row and some of its columns, which may lie beyond the map.
type Span = (i32, Range<f64>);

fn within(start: f64, end: f64, count: usize) -> Range<i32> {
    (start as i32).max(0)..(end as i32).min(count as i32)
}

/// The tiles whose centres a polygon holds. As in Tiled, where it crosses itself it leaves a hole.
fn inside(corners: &[Point], height: usize) -> Vec<Span> {
    // A top or left edge that runs through a centre takes it, as a rectangle's does.
    let next_centre = |tiles: f64| (tiles - 0.5 - 1e-9).ceil();
    let mut crossings = Vec::new();
    for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let rows = within(next_centre(from.1.min(to.1)), next_centre(from.1.max(to.1)), height);
        crossings.extend(rows.map(|y| (y, next_centre(x_at(from, to, f64::from(y) + 0.5)))));
    }
    crossings.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    crossings.as_chunks().0.iter().map(|&[(y, start), (_, end)]| (y, start..end)).collect()
}

/// The tiles that a line runs through. Along an edge it takes those below or to the right, as a point does.
fn along(corners: &[Point], height: usize) -> Vec<Span> {
    let touched = |a: f64, b: f64| {
        let start = (a.min(b) + 1e-9).floor();
        start..(a.max(b) - 1e-9).ceil().max(start + 1.0)
    };
    let sides = corners.iter().zip(corners.iter().skip(1)).filter(|(from, to)| from != to);
    let spans = sides.flat_map(|(&from, &to)| {
        let rows = touched(from.1, to.1);
        within(rows.start, rows.end, height).map(move |y| match rows.end - rows.start {
            1.0 => (y, touched(from.0, to.0)),
            _ => (y, touched(x_at(from, to, y.into()), x_at(from, to, (y + 1).into()))),
        })
    });
    spans.collect()
}

/// Where a side that is not level reaches a height, or else where it ends.
fn x_at(from: Point, to: Point, y: f64) -> f64 {
    from.0 + (to.0 - from.0) * ((y - from.1) / (to.1 - from.1)).clamp(0.0, 1.0)
}
