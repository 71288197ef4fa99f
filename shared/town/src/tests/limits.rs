//! The largest town works, and anything past a limit is refused.

use super::follower::Follower;
use super::maps::{packed, tmj, tmx};
use super::sketch::{Sketch, png};
use super::{MINUTE, utc};
use crate::limits::*;
use crate::{Zone, load_map};
use serde_json::json;
use std::collections::BTreeMap;

#[track_caller]
fn assert_refused(map: impl ToString, why: &str) {
    let report = load_map(&BTreeMap::from([("map".to_string(), map.to_string())]), "map").unwrap_err().to_string();
    assert!(report.contains(why), "{report}");
}

#[test]
fn the_largest_map_holds_the_most_townspeople() {
    let mut rows = vec![".".repeat(MAP_SIDE_MAX); MAP_SIDE_MAX];
    rows[0].replace_range(..2, "@H");
    let post =
        |name: String, x: usize, y| format!(r#"<object name="{name}" type="post" x="{}" y="{}"/>"#, x * 16, y * 16);
    let posts =
        (0..TOWNSPEOPLE_MAX).map(|n| post(format!("near{n}"), 4 * n, 3) + &post(format!("far{n}"), 255 - 4 * n, 255));
    let sketch = Sketch::of(&rows).layers(&format!("<objectgroup>{}</objectgroup>", posts.collect::<String>()));
    let add = |sketch: Sketch, n| {
        let routine = format!("default = \"0600 near{n}/1200 far{n}/2000 home\"");
        sketch.person(&format!("p{n}"), "home = \"H\"\nkind = \"wander\"", &routine)
    };
    let sketch = (0..TOWNSPEOPLE_MAX).fold(sketch, add);
    let noon = utc("2027-01-13 12:00");
    Follower { town: &sketch.town(), seed: 1, zone: Zone::UTC }.follow(noon - MINUTE, noon + 5 * MINUTE);
    add(sketch, TOWNSPEOPLE_MAX).has_fault(&["65 entries", "keep to 64"]);
}

#[test]
fn a_map_past_its_size_is_refused_before_its_tiles_are_read() {
    assert_refused(tmx("", "").replacen("width=\"4\"", "width=\"257\"", 1), "257 by 3 tiles");
    assert_refused(tmx("", "").replacen("width=\"4\"", "width=\"99999999999\"", 1), "width is \"99999999999\"");
    let chunk = |x: i32, side: u32| json!({ "x": x, "y": 0, "width": side, "height": side, "data": [1] });
    let infinite = |chunks| tmj(true, json!([{ "type": "tilelayer", "chunks": chunks }]));
    assert_refused(infinite(json!([chunk(-9_000_000, 1), chunk(9_000_000, 1)])), "18000001 by 1 tiles");
    assert_refused(infinite(json!([chunk(0, 9_000_000)])), "too large");
    assert_refused(infinite(json!([])), "has no tiles");
    assert_refused(tmx("", &"<imagelayer/>".repeat(LAYERS_MAX + 1)), "over 64 layers");
    assert_refused(tmx("", &format!("<objectgroup>{}</objectgroup>", "<object/>".repeat(OBJECTS_MAX + 1))), "objects");
}

#[test]
fn decompression_stops_at_the_layers_own_size() {
    for how in ["zlib", "gzip", "zstd"] {
        let data = packed(&vec![0; 250_000], how);
        let layer = format!(r#"<layer><data encoding="base64" compression="{how}">{data}</data></layer>"#);
        assert_refused(tmx("", &layer), "has more than its 12 tiles");
    }
    let chunk = json!({ "x": 0, "y": 0, "width": 512, "height": 512, "data": packed(&vec![0; 512 * 512], "zlib") });
    let layer = json!({ "type": "tilelayer", "encoding": "base64", "compression": "zlib", "chunks": vec![chunk; 33] });
    assert_refused(tmj(true, json!([layer])), "cells in all");
}

#[test]
fn deep_or_crowded_files_are_refused() {
    assert_refused(tmx("", &"<group>".repeat(100_000)), "nested over 64 deep");
    assert_refused(format!("{{\"layers\": {}", "[".repeat(100_000)), "nested over 64 deep");
    assert_refused(tmx("", &"<a/>".repeat(ELEMENTS_MAX)), "elements and attributes");
    assert_refused(format!("{{\"a\": [{}0]}}", "0,".repeat(ELEMENTS_MAX)), "elements and attributes");
    assert_refused(r#"<!DOCTYPE map [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;">]><map width="&b;"/>"#, "cannot be read");
    let deep = Sketch::new().edit("town.toml", "[\"wave\"]", &"[".repeat(10_000));
    deep.has_fault(&["town.toml:5"]);
    Sketch::new().with("town.toml", "a.b.c = 1\n".repeat(TOML_MARKS_MAX)).has_fault(&["full stops and brackets"]);
}

#[test]
fn large_files_and_too_many_are_refused() {
    Sketch::new().with("town.toml", vec![b'#'; TOML_BYTES_MAX + 1]).has_fault(&["over 1 MiB"]);
    Sketch::new().with("tiles.png", vec![0; FILE_BYTES_MAX + 1]).has_fault(&["over 16 MiB"]);
    Sketch::new().with("tiles.png", png(64, IMAGE_SIDE_MAX + 1)).has_fault(&["64 by 8193 pixels"]);
    let with_frames = |count: usize, bytes: &[u8]| {
        (0..count).fold(Sketch::new(), |sketch, n| sketch.with(&format!("sprites/extra{n}.png"), bytes))
    };
    let mut large = png(1, 1);
    large.splice(24..24, vec![0; FILE_BYTES_MAX - large.len()]);
    with_frames(4, &large).has_fault(&["files are over 64 MiB"]);
    with_frames(FILES_MAX, &png(1, 1)).has_fault(&["over 4096 files"]);
}

#[test]
fn a_report_has_an_end() {
    let strangers: String = (0..5_000).map(|n| format!("key{n} = 1\n")).collect();
    let report = Sketch::new().edit("town.toml", "name =", &format!("{strangers}name =")).load().unwrap_err();
    assert_eq!(report.faults.len(), FAULTS_MAX);
    assert!(report.to_string().ends_with("Found more faults than these 200."));
}
