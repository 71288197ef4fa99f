//! Where a figure may stand and step.

use plaza_protocol::Tile;

/// The map as open and blocked tiles. Everything outside it is blocked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    width: usize,
    height: usize,
    open: Vec<bool>,
}

impl Grid {
    /// `#` blocks and anything else is open. Short rows are filled up with blocked tiles.
    pub fn from_rows(rows: &[impl AsRef<str>]) -> Self {
        let width = rows.iter().map(|row| row.as_ref().chars().count()).max().unwrap_or(0);
        let filled = |row: &str| row.chars().map(|c| c != '#').chain(std::iter::repeat(false)).take(width).collect();
        let open = rows.iter().flat_map(|row| -> Vec<bool> { filled(row.as_ref()) }).collect();
        Self { width, height: rows.len(), open }
    }

    /// `open` is row by row.
    pub(crate) fn new(width: usize, height: usize, open: Vec<bool>) -> Self {
        assert_eq!(open.len(), width * height);
        Self { width, height, open }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.height
    }

    pub fn is_open(&self, tile: Tile) -> bool {
        self.open_index(tile).is_some()
    }

    /// Whether `to` is an open one of the 8 neighbours of `from`, with no blocked corner cut.
    pub fn can_step(&self, from: Tile, to: Tile) -> bool {
        let (across, down) = (from.x.abs_diff(to.x), from.y.abs_diff(to.y));
        across.max(down) == 1
            && self.is_open(to)
            && (across != down || self.is_open(Tile::new(from.x, to.y)) && self.is_open(Tile::new(to.x, from.y)))
    }

    /// `#` is blocked and `.` is open.
    pub fn rows(&self) -> Vec<String> {
        let row = |y: usize| &self.open[y * self.width..][..self.width];
        (0..self.height).map(|y| row(y).iter().map(|&open| if open { '.' } else { '#' }).collect()).collect()
    }

    pub(crate) fn open_index(&self, tile: Tile) -> Option<usize> {
        self.index(tile).filter(|&index| self.open[index])
    }

    pub(crate) fn index(&self, tile: Tile) -> Option<usize> {
        let (x, y) = (usize::try_from(tile.x).ok()?, usize::try_from(tile.y).ok()?);
        (x < self.width && y < self.height).then(|| y * self.width + x)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_step_goes_to_an_open_neighbour_and_cuts_no_corner() {
        let grid = Grid::from_rows(&[".#.", "...", "..."]);
        let from = |x, y, to: (i32, i32)| grid.can_step(Tile::new(x, y), to.into());
        assert!(from(0, 0, (0, 1)) && from(0, 1, (1, 2)));
        assert!(!from(0, 0, (1, 0)), "a wall");
        assert!(!from(0, 0, (1, 1)), "a corner");
        assert!(!from(0, 0, (0, 2)) && !from(0, 0, (0, 0)) && !from(0, 0, (-1, 0)));
        assert!(!from(i32::MAX, 0, (i32::MIN, 0)) && !from(i32::MIN, i32::MIN, (0, 0)));
    }

    #[test]
    fn short_rows_are_filled_with_walls() {
        assert_eq!(Grid::from_rows(&["A.#", "é"]).rows(), ["..#", ".##"]);
    }
}
