//! A tile layer's numbers, from every encoding that Tiled saves.

use super::node::Node;
use crate::files::Source;
use crate::limits::{CELLS_MAX, MAP_SIDE_MAX};
use crate::names::quote;
use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;
use flate2::read::{GzDecoder, ZlibDecoder};
use plaza_protocol::Tile;
use ruzstd::decoding::StreamingDecoder;
use std::io::Read;

pub(super) const FLIP_ACROSS: u32 = 0x8000_0000;
pub(super) const FLIP_DOWN: u32 = 0x4000_0000;
pub(super) const FLIP_DIAGONAL: u32 = 0x2000_0000;
pub(crate) const FLIPS: u32 = FLIP_ACROSS | FLIP_DOWN | FLIP_DIAGONAL;
/// Means something only on hexagonal maps, but Tiled can leave it set on others.
const HEXAGONAL_TURN: u32 = 0x1000_0000;
/// What zstd's format asks every decoder to allow.
const ZSTD_WINDOW_MAX: u64 = 8 << 20;

/// A rectangle of a layer: all of it, or one chunk of an infinite map.
#[derive(Debug)]
pub(crate) struct Chunk {
    corner: Tile,
    width: usize,
    cells: Vec<u32>,
}

impl Chunk {
    /// Each cell that has a tile.
    pub fn tiles(&self) -> impl Iterator<Item = (Tile, u32)> {
        let cells = self.cells.iter().enumerate().filter(|(_, cell)| gid_of(**cell) != 0);
        cells.map(|(index, &cell)| {
            let (across, down) = ((index % self.width) as i32, (index / self.width) as i32);
            (Tile::new(self.corner.x + across, self.corner.y + down), cell)
        })
    }
}

pub(crate) fn gid_of(cell: u32) -> u32 {
    cell & !(FLIPS | HEXAGONAL_TURN)
}

/// `size` is the map's, unless it is infinite.
pub(super) fn read(layer: &Node, size: Option<(u32, u32)>, source: &Source) -> Vec<Chunk> {
    let (report, is_format_1) = (source.report, source.is_format_1.get());
    let [name, encoding, compression] = ["name", "encoding", "compression"].map(|key| layer.text(key));
    let name = quote(name.unwrap_or_default());
    let read_part = |part: &Node, corner: Tile, (width, height): (u32, u32)| {
        let count = (width as usize).saturating_mul(height as usize);
        if count > 4 * MAP_SIDE_MAX * MAP_SIDE_MAX || count > source.cells_left.get() {
            let problem = format!("a chunk is too large, or the layers hold over {CELLS_MAX} cells in all");
            return report.refuse(&part.at, problem, "set the map's output chunk size to 16 by 16");
        }
        source.cells_left.set(source.cells_left.get() - count);
        match decode(part, encoding, compression, count) {
            Ok(cells) => Some(Chunk { corner, width: width as usize, cells }),
            Err(why) => report.refuse(&part.at, format!("the layer {name} {why}"), "save the map again from Tiled"),
        }
    };
    // Format 1 took no notice of some of a layer's own numbers.
    let placed = |in_format_1: (Tile, (u32, u32)), in_tiled: (Tile, (u32, u32))| {
        if is_format_1 && in_format_1 != in_tiled {
            let problem = format!("in format 1 the layer {name} is not placed by its own position and size");
            report.warn(&layer.at, problem, "set format = 2 in town.toml, which puts its tiles where Tiled shows them");
        }
        if is_format_1 { in_format_1 } else { in_tiled }
    };
    let pair = |keys: [&str; 2]| keys.map(|key| layer.lenient(key).unwrap_or_default() as i32);
    let ([x, y], [start_x, start_y]) = (pair(["x", "y"]), pair(["startx", "starty"]));
    let own_corner = Tile::new(x + start_x, y + start_y);
    if let Some(size) = size.filter(|_| layer.child("chunk").is_none()) {
        let side = |key, otherwise| layer.lenient(key).filter(|it| *it >= 1.0).map_or(otherwise, |it| it as u32);
        let own = (own_corner, (side("width", size.0), side("height", size.1)));
        let fills_map = || decode(layer, encoding, compression, (size.0 * size.1) as usize).is_ok();
        let was_read = own.1 == size || (is_format_1 && fills_map());
        let (corner, size) = if was_read { placed((Tile::default(), size), own) } else { own };
        return read_part(layer, corner, size).into_iter().collect();
    }
    // An infinite map's layer has chunks, or nothing at all, or is written whole like one chunk.
    let whole = (!layer.cells.is_empty() || layer.text("data").is_some()).then_some(layer);
    let read_chunk = |part: &Node| {
        let [left, top] = ["x", "y"].map(|key| part.number(key, report).unwrap_or_default() as i32);
        let size = (part.size("width", report)?, part.size("height", report)?);
        let in_tiled = if part.tag == "chunk" { Tile::new(x + left, y + top) } else { own_corner };
        let (corner, size) = placed((Tile::new(left, top), size), (in_tiled, size));
        read_part(part, corner, size)
    };
    layer.all("chunk").chain(whole).filter_map(read_chunk).collect()
}

fn decode(part: &Node, encoding: Option<&str>, compression: Option<&str>, count: usize) -> Result<Vec<u32>, String> {
    let cells = match (part.text("data"), encoding) {
        (None, _) => part.cells.iter().copied().take(count + 1).collect(),
        (Some(text), Some("base64")) => unpack(text, compression, count)?,
        (Some(text), Some("csv") | None) => {
            let numbers = text.split(|c: char| c == ',' || c.is_whitespace()).filter(|number| !number.is_empty());
            let parse = |number: &str| number.parse().map_err(|_| format!("has {} among its tiles", quote(number)));
            numbers.take(count + 1).map(parse).collect::<Result<_, _>>()?
        }
        (_, Some(other)) => return Err(format!("has the unknown encoding {}", quote(other))),
    };
    match cells.len() {
        found if found < count => Err(format!("has only {found} of its {count} tiles")),
        found if found > count => Err(format!("has more than its {count} tiles")),
        _ => Ok(cells),
    }
}

/// Stops one tile past `count`, however much more the data would swell to.
fn unpack(text: &str, compression: Option<&str>, count: usize) -> Result<Vec<u32>, String> {
    let text: Vec<u8> = text.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
    let packed = STANDARD_PAD_INDIFFERENT.decode(text).map_err(|error| format!("is not Base64: {error}"))?;
    let damaged = |error: &dyn std::error::Error| format!("cannot be decompressed: {error}");
    let packed = packed.as_slice();
    let reader: Box<dyn Read> = match compression {
        None => Box::new(packed),
        Some("zlib") => Box::new(ZlibDecoder::new(packed)),
        Some("gzip") => Box::new(GzDecoder::new(packed)),
        Some("zstd") => Box::new(
            StreamingDecoder::new_with_max_window_size(packed, ZSTD_WINDOW_MAX).map_err(|error| damaged(&error))?,
        ),
        Some(other) => return Err(format!("has the unknown compression {}", quote(other))),
    };
    let mut bytes = Vec::new();
    reader.take(4 * (count as u64 + 1)).read_to_end(&mut bytes).map_err(|error| damaged(&error))?;
    match bytes.as_chunks() {
        (cells, []) => Ok(cells.iter().copied().map(u32::from_le_bytes).collect()),
        _ => Err("ends in the middle of a tile".into()),
    }
}
