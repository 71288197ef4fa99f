//! Every way in which Tiled saves a map gives the same walls.

use super::sketch::{Sketch, property};
use crate::load_map;
use base64::Engine;
use flate2::Compression;
use flate2::read::{GzEncoder, ZlibEncoder};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::io::Read;

/// Tile 2 collides, here plain, flipped every way, and with the hexagonal bit left on.
const CELLS: [u32; 12] = [2, 1, 0, 0x8000_0002, 1, 0xe000_0002, 0x4000_0001, 1, 3, 1, 0x1000_0002, 1];
const WALLS: [&str; 3] = ["#..#", ".#..", "..#."];

const TSX_TILES: &str = r#"<tile id="1"><properties><property name="collides" type="bool" value="true"/></properties></tile>
<tile id="2"><properties><property name="collides" type="bool" value="false"/></properties></tile>"#;

fn tsj() -> Value {
    let tile =
        |id, collides| json!({ "id": id, "properties": [{ "name": "collides", "type": "bool", "value": collides }] });
    json!({ "type": "tileset", "tilewidth": 16, "tileheight": 16, "tiles": [tile(1, true), tile(2, false)] })
}

pub fn tmx(attributes: &str, inside: &str) -> String {
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE map SYSTEM "map.dtd">
<map orientation="orthogonal" width="4" height="3" tilewidth="16" tileheight="16" {attributes}>
<tileset firstgid="1" tilewidth="16" tileheight="16">{TSX_TILES}</tileset>{inside}</map>"#
    )
}

pub fn tmj(infinite: bool, layers: Value) -> Value {
    let mut tileset = tsj();
    tileset["firstgid"] = json!(1);
    json!({
        "type": "map", "orientation": "orthogonal", "width": 4, "height": 3, "tilewidth": 16, "tileheight": 16,
        "infinite": infinite, "tilesets": [tileset], "layers": layers,
    })
}

pub fn packed(cells: &[u32], compression: &str) -> String {
    let (raw, mut packed): (Vec<u8>, _) = (cells.iter().flat_map(|cell| cell.to_le_bytes()).collect(), Vec::new());
    match compression {
        "zlib" => drop(ZlibEncoder::new(&raw[..], Compression::fast()).read_to_end(&mut packed).unwrap()),
        "gzip" => drop(GzEncoder::new(&raw[..], Compression::fast()).read_to_end(&mut packed).unwrap()),
        "zstd" => packed = compress_to_vec(&raw[..], CompressionLevel::Fastest),
        _ => packed = raw,
    }
    base64::engine::general_purpose::STANDARD.encode(packed)
}

/// The attributes of `<data>`, and what it holds.
fn encodings(cells: &[u32]) -> Vec<(String, String)> {
    let base64 =
        |how| (format!(r#"encoding="base64" compression="{how}""#), format!("\n   {}\n  ", packed(cells, how)));
    let csv = cells.iter().map(u32::to_string).collect::<Vec<_>>().join(",&#10;");
    let tile = |cell: &u32| if *cell == 0 { "<tile/>".into() } else { format!(r#"<tile gid="{cell}"/>"#) };
    let plain = [(r#"encoding="csv""#.into(), csv), (String::new(), cells.iter().map(tile).collect())];
    ["", "zlib", "gzip", "zstd"].map(base64).into_iter().chain(plain).collect()
}

/// One of each, for other tests to damage.
pub fn samples() -> Vec<String> {
    let xml =
        encodings(&CELLS).into_iter().map(|(how, data)| tmx("", &format!("<layer><data {how}>{data}</data></layer>")));
    let layer =
        |how| json!({ "type": "tilelayer", "encoding": "base64", "compression": how, "data": packed(&CELLS, how) });
    let layers =
        ["", "zlib", "gzip", "zstd"].map(layer).into_iter().chain([json!({ "type": "tilelayer", "data": CELLS })]);
    xml.chain(layers.map(|layer| tmj(false, json!([layer])).to_string())).collect()
}

#[track_caller]
fn walls_with(map: impl ToString, others: &[(&str, String)]) -> Vec<String> {
    let mut files: BTreeMap<_, _> = others.iter().map(|(path, text)| (path.to_string(), text.clone())).collect();
    files.insert("maps/map".into(), map.to_string());
    load_map(&files, "maps/map").unwrap_or_else(|faults| panic!("{faults}")).0.rows()
}

#[track_caller]
fn walls(map: impl ToString) -> Vec<String> {
    walls_with(map, &[])
}

fn objects(layer_attributes: &str, objects: &str) -> String {
    tmx("", &format!("<objectgroup {layer_attributes}>{objects}</objectgroup>"))
}

#[test]
fn every_encoding_gives_the_same_walls() {
    for map in samples() {
        assert_eq!(walls(&map), WALLS, "{map}");
        assert_eq!(walls(format!("\u{feff}{}", map.replace('\n', "\r\n"))), WALLS);
    }
}

#[test]
fn tilesets_may_be_outside_the_map_in_either_format_and_several() {
    let tsx = format!("<tileset tilewidth=\"16\" tileheight=\"16\">{TSX_TILES}</tileset>");
    let others = [("art/a.tsx", tsx), ("maps/b.json", tsj().to_string())];
    let mut map = tmj(false, json!([{ "type": "tilelayer", "data": [2, 1, 3, 12, 11, 13, 0, 0, 0, 0, 0, 0] }]));
    map["tilesets"] = json!([{ "firstgid": 11, "source": "b.json" }, { "firstgid": 1, "source": "..\\art\\a.tsx" }]);
    assert_eq!(walls_with(map, &others), ["#..#", "....", "...."]);
}

#[test]
fn json_from_before_tiled_1_2_keeps_its_properties() {
    let mut map = tmj(false, json!([{ "type": "tilelayer", "data": CELLS, "properties": { "plane": "above" } }]));
    map["tilesets"] = json!([{ "firstgid": 1, "tileproperties": { "1": { "collides": true } }, "tiles": { "1": {} } }]);
    map.as_object_mut().unwrap().remove("type");
    assert_eq!(walls(map), WALLS);
}

#[test]
fn a_collision_layer_blocks_in_any_letter_case_hidden_or_in_a_group() {
    let layer = |name| {
        format!(r#"<layer name="{name}" visible="0"><data encoding="csv">1,0,0,0,0,3,0,0,0,0,0,99</data></layer>"#)
    };
    for inside in [
        layer("collision"),
        layer("COLLISIONS"),
        format!(r#"<group name="a"><group visible="0">{}</group></group>"#, layer("Collision")),
        format!(r#"<group name="Collisions">{}</group>"#, layer("rocks")),
    ] {
        assert_eq!(walls(tmx("", &inside)), ["#...", ".#..", "...#"], "{inside}");
    }
    assert_eq!(walls(tmx("", &layer("rocks"))), ["...."; 3]);
}

#[test]
fn a_rectangle_blocks_the_tiles_whose_centres_it_covers() {
    let blocked = |object| walls(objects(r#"name="collision""#, object));
    assert_eq!(blocked(r#"<object x="7" y="9" width="18" height="16"/>"#), ["....", "##..", "...."]);
    assert_eq!(blocked(r#"<object x="8" y="8" width="16" height="16"/>"#), ["#...", "....", "...."]);
    assert_eq!(blocked(r#"<object x="-100" y="32" width="9999" height="99"/>"#), ["....", "....", "####"]);
    assert_eq!(blocked(r#"<object x="32" y="0" width="32" height="16" rotation="90"/>"#), [".#..", ".#..", "...."]);
    assert_eq!(blocked(r#"<object x="8" y="8"/>"#), ["...."; 3]);
    let square = r#"<object width="16" height="16"/>"#;
    let shifted =
        format!(r#"<group offsetx="32"><objectgroup name="collision" offsety="16">{square}</objectgroup></group>"#);
    assert_eq!(walls(tmx("", &shifted)), ["....", "..#.", "...."]);
    assert_eq!(walls(objects(r#"name="regions""#, square)), ["...."; 3]);
}

#[test]
fn a_tile_object_blocks_as_its_tile_does() {
    let stamps = r#"<object gid="2" x="16" y="32" width="32" height="16"/><object gid="1" x="0" y="16"/>"#;
    assert_eq!(walls(objects("", stamps)), ["....", ".##.", "...."]);
    let let_through = format!(r#"<object gid="2" y="16">{}</object>"#, property("collides", "false"));
    assert_eq!(walls(objects("", &let_through)), ["...."; 3]);
}

#[test]
fn a_template_gives_what_its_object_leaves_unsaid() {
    let rock = json!({ "type": "template", "tileset": { "firstgid": 7, "source": "set.tsj" }, "object": { "gid": 8 } });
    let others = [
        ("maps/kit/wall.tx", r#"<template><object width="32" height="16"/></template>"#.to_string()),
        ("maps/kit/rock.tj", rock.to_string()),
        ("maps/kit/set.tsj", tsj().to_string()),
    ];
    let inside = r#"<objectgroup name="collision"><object template="kit/wall.tx"/>
        <object template="kit/wall.tx" y="32" width="16"/></objectgroup>
        <objectgroup><object template="kit/rock.tj" x="48" y="32"/></objectgroup>"#;
    assert_eq!(walls_with(tmx("", inside), &others), ["##..", "...#", "#..."]);
}

#[test]
fn an_infinite_map_is_cropped_to_its_tiles() {
    let (left, right) = ([0, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 1], [0, 0, 0, 0, 1, 0, 0, 0, 0, 2, 0, 0]);
    let wall = r#"<objectgroup name="collision"><object x="0" y="-32" width="16" height="16"/></objectgroup>"#;
    for ((how, left), (_, right)) in encodings(&left).into_iter().zip(encodings(&right)) {
        let chunk = |x, data| format!(r#"<chunk x="{x}" y="-3" width="4" height="3">{data}</chunk>"#);
        let layers = format!(
            "<layer><data {how}>{}{}</data></layer><layer><data/></layer>{wall}",
            chunk(-4, left),
            chunk(0, right)
        );
        assert_eq!(walls(tmx(r#"infinite="1""#, &layers)), ["##.", "..#"], "{how}");
    }
    let chunk = |x, data| json!({ "x": x, "y": -3, "width": 4, "height": 3, "data": data });
    let layer = json!({ "type": "tilelayer", "chunks": [chunk(-4, left), chunk(0, right)] });
    assert_eq!(walls(tmj(true, json!([layer]))), ["#..", "..#"]);
}

#[test]
fn places_are_found_by_class_or_type_from_any_shape_template_or_tile() {
    let plain = Sketch::new().town().view("en");
    let shop = r#"<object name="S" type="door" x="88" y="8"><point/></object>"#;
    for spelling in [
        r#"<object name="S" class="Door" x="80" y="0" width="16" height="16"/>"#,
        r#"<object name="S" type="door" x="81" y="1" width="14" height="14"><ellipse/></object>"#,
        r#"<object name="S" template="door.tx" x="80" y="0"/>"#,
        r#"<object name="S" gid="4" x="80" y="16" visible="0"/>"#,
    ] {
        let sketch = (Sketch::new().edit("map.tmx", shop, spelling))
            .edit("map.tmx", "</tileset>", r#"<tile id="3" type="door"/></tileset>"#)
            .with("door.tx", r#"<template><object type="door" width="16" height="16"/></template>"#);
        assert_eq!(sketch.town().view("en").doors, plain.doors, "{spelling}");
    }
}
