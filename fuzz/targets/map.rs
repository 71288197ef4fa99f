//! A Tiled map, in XML or JSON. What follows a zero byte is the tileset or template beside it.
#![no_main]

use plaza_town::limits::MAP_SIDE_MAX;
use std::collections::BTreeMap;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut parts = bytes.splitn(2, |byte| *byte == 0);
    let (map, beside) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
    let name = if map.starts_with(b"{") { "map.tmj" } else { "map.tmx" };
    let files = [(name, map), ("a.tsx", beside), ("a.tsj", beside), ("a.tx", beside)];
    match plaza_town::load_map(&BTreeMap::from(files.map(|(name, bytes)| (name.to_string(), bytes))), name) {
        Ok((grid, _)) => assert!(grid.rows().len().max(grid.width()) <= MAP_SIDE_MAX),
        Err(faults) => assert!(!faults.to_string().is_empty()),
    }
});
