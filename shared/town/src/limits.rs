//! What a town may hold. `docs/town-format.md` states the same numbers.

const MIB: usize = 1024 * 1024;

/// The newest format of a town's folder that this release reads.
pub const FORMAT: i64 = 2;

pub const TOML_BYTES_MAX: usize = MIB;
/// Full stops and opening brackets in one TOML file. Each can open a table, which costs the parser a kilobyte.
pub const TOML_MARKS_MAX: usize = 50_000;
/// For a map, tileset, template, sprite sheet or image.
pub const FILE_BYTES_MAX: usize = 16 * MIB;
pub const TOWN_BYTES_MAX: usize = 64 * MIB;
pub const FILES_MAX: usize = 4_096;
/// XML and JSON elements and attributes in a whole town. A layer's tiles are not counted.
pub const ELEMENTS_MAX: usize = 500_000;
pub const NESTING_MAX: usize = 64;
/// Bounds a name or a path in a Tiled file.
pub const ATTRIBUTE_BYTES_MAX: usize = 1_024;

/// The plaza is one of them.
pub const MAPS_MAX: usize = 32;
pub const MAP_SIDE_MAX: usize = 256;
pub const LAYERS_MAX: usize = 64;
/// In all maps together: one map's every layer at full size, with room for the chunks of an infinite map to overhang.
pub const CELLS_MAX: usize = 2 * LAYERS_MAX * MAP_SIDE_MAX * MAP_SIDE_MAX;
pub const OBJECTS_MAX: usize = 10_000;
/// Those that the host game is sent, as JSON.
pub const HOST_OBJECTS_BYTES_MAX: usize = MIB / 4;
pub const TILESETS_MAX: usize = 256;
pub const TILES_USED_MAX: usize = 16_384;
pub const ANIMATION_FRAMES_MAX: usize = 128;
pub const TILE_PIXELS_MAX: u32 = 1_024;
pub const IMAGE_SIDE_MAX: u32 = 8_192;
/// In all maps together. Each one that a routine uses costs two bytes for every tile of its map.
pub const PLACES_MAX: usize = 512;
pub const BENCH_TILES_MAX: usize = 1_024;
/// Each sign of a name is sent with all of them.
pub const SIGN_LINES_MAX: usize = 16;
/// With rain, each has one bit of 32.
pub const OCCASIONS_MAX: usize = 31;

pub const TOWNSPEOPLE_MAX: usize = 64;
/// For one townsperson.
pub const KEYS_MAX: usize = 32;
pub const POINTS_MIN: usize = 3;
pub const POINTS_MAX: usize = 7;
pub const ROUNDS_MAX: usize = 8;
pub const WAYPOINTS_MAX: usize = 16;
pub const WALK_MINUTES_MAX: i64 = 10;

pub const LINES_MAX: usize = 2_000;
pub const LINE_CHARS_MAX: usize = 120;
pub const BRANCHES_MAX: usize = 6;
pub const OPEN_LINES_MAX: usize = 12;
pub const UNLOCKS_MAX: usize = 30;
pub const LANGUAGES_MAX: usize = 64;
/// Of one kind, in one language.
pub const LABELS_MAX: usize = 10_000;

pub const NAME_CHARS_MAX: usize = 40;
/// For cards, emotes, report reasons, signs, each list of handle words, dyes and a slot's pieces.
pub const LIST_MAX: usize = 256;
pub const SLOTS_MAX: usize = 8;

/// Past this many, faults are only counted.
pub const FAULTS_MAX: usize = 200;
