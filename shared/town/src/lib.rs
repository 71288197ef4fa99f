//! A town's map, routines and line book.

mod book;
mod grid;
mod town;
mod wardrobe;
mod zone;

pub use grid::Grid;
pub use town::Town;
pub use zone::{BadZone, Zone, Zones};

use plaza_protocol::{Facing, HandleWords, ServerMs, Tile, TownEvent, Whereabouts};

pub const DEFAULT_SEED: u64 = 1;

// What follows fixes the signatures until the loader is in.

#[derive(Debug, thiserror::Error)]
#[error("towns cannot be read from a folder yet")]
pub struct Faults;

impl Town {
    pub fn built_in() -> Self {
        Self {
            version: "empty".into(),
            name: "Empty".into(),
            grid: Grid::from_rows(&vec![".".repeat(40); 30]),
            arrival: Tile::new(19, 13),
            doors: vec![],
            townspeople: vec![],
            book: Default::default(),
            emotes: vec![],
            cards: vec![],
            report_reasons: vec![],
            handle_words: HandleWords { first: vec!["Amber".into()], second: vec!["Otter".into()] },
            wardrobe: wardrobe::Wardrobe { echoes: vec!["echo_a".into()], ..Default::default() },
            drawing: Default::default(),
            images: Default::default(),
        }
    }

    pub fn open(_dir: &std::path::Path) -> Result<Self, Faults> {
        Err(Faults)
    }
}

pub fn place(town: &Town, _seed: u64, _zone: Zone, person: usize, _at: ServerMs) -> Whereabouts {
    Whereabouts { id: town.townspeople[person].id.clone(), out: false, x: 0, y: 0, facing: Facing::Down }
}

pub fn events(_: &Town, _seed: u64, _: Zone, _person: usize, _from: ServerMs, _until: ServerMs) -> Vec<TownEvent> {
    vec![]
}

pub fn outlook(_: &Town, _seed: u64, _: Zone, _now: ServerMs, _until: ServerMs) -> (Vec<Whereabouts>, Vec<TownEvent>) {
    (vec![], vec![])
}
