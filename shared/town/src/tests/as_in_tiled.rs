//! Whatever Tiled shows, a town does too or says that it does not. Format 1 keeps its walls and places.

use super::hostile::seeded;
use super::maps::{tmj, tmx};
use super::sketch::{Sketch, png, property};
use crate::{Town, load_map};
use plaza_protocol::Tile;
use plaza_protocol::drawing::{CellOrder, Drawing, Stamp};
use proptest::collection::vec;
use proptest::sample::select;
use serde_json::json;
use std::collections::BTreeMap;

/// Four tiles by three, with the arrival in one corner and a wall in another. It is in format 1.
fn old(layers: &str) -> Sketch {
    Sketch::of(&["...@", "....", "...#"]).layers(layers)
}

fn new(layers: &str) -> Sketch {
    old(layers).edit("town.toml", "format = 1", "format = 2")
}

fn layer(attributes: &str, cells: &str) -> String {
    format!(r#"<layer {attributes}><data encoding="csv">{cells}</data></layer>"#)
}

/// With one tile, in its first cell.
fn dot(attributes: &str, tile: u32) -> String {
    layer(attributes, &format!("{tile}{}", ",0".repeat(11)))
}

fn objects(inside: &str) -> String {
    format!("<objectgroup>{inside}</objectgroup>")
}

fn collision(inside: &str) -> String {
    format!(r#"<objectgroup name="collision">{inside}</objectgroup>"#)
}

#[track_caller]
fn rows(sketch: Sketch) -> Vec<String> {
    sketch.town().grid().rows()
}

#[track_caller]
fn warned(sketch: Sketch, parts: &[&str]) -> Town {
    sketch.has_warning(parts);
    sketch.load().unwrap()
}

/// The rows of a map alone, or its report.
fn walls(map: impl ToString) -> Result<Vec<String>, String> {
    let read = load_map(&BTreeMap::from([("map".to_string(), map.to_string())]), "map");
    read.map(|(grid, _)| grid.rows()).map_err(|report| report.to_string())
}

#[track_caller]
fn drawing(sketch: Sketch) -> Drawing {
    sketch.with("more.png", png(32, 64)).town().view("en").drawing
}

fn boxes(stamps: &[Stamp]) -> Vec<[f32; 4]> {
    stamps.iter().map(|it| [it.x, it.y, it.width, it.height]).collect()
}

const UNTOUCHED: [&str; 3] = ["....", "....", "...#"];

#[test]
fn a_layer_is_placed_by_its_own_position_and_size() {
    let small = layer(r#"name="collision" x="1" y="1" width="2" height="1""#, "1,1");
    assert_eq!([rows(old(&small)), rows(new(&small))], [["....", ".##.", "...#"]; 2]);
    let large = layer(r#"name="collision" x="-1" width="6" height="1""#, "0,1,0,0,0,1");
    assert_eq!(warned(new(&large), &["tile (4, 0)", "outside the map", "Resize"]).grid().rows()[0], "#...");
    let started =
        json!({ "type": "tilelayer", "x": 1, "startx": 1, "starty": 2, "width": 1, "height": 1, "data": [2] });
    assert_eq!(walls(tmj(false, json!([started]))).unwrap(), ["....", "....", "..#."]);
}

#[test]
fn format_1_leaves_a_layer_where_it_always_was() {
    let moved = dot(r#"name="collision" x="1" y="1""#, 1);
    let chunked = layer(r#"name="collision" x="1" y="1""#, r#"<chunk x="0" y="0" width="1" height="1">1</chunk>"#);
    for layer in [&moved, &chunked] {
        assert_eq!(rows(new(layer)), ["....", ".#..", "...#"]);
    }
    for layer in [&moved, &chunked, &dot(r#"name="collision" width="9" height="x""#, 1)] {
        assert_eq!(warned(old(layer), &["in format 1", "format = 2"]).grid().rows(), ["#...", "....", "...#"]);
    }
}

#[test]
fn every_shape_blocks_in_format_2_and_only_there() {
    for (shape, blocked) in [
        (r#"><polygon points="0,0 50,0 0,50"/>"#, ["###.", "##..", "#..#"]),
        (r#"x="8" y="8"><polygon points="0,0 16,0 16,16 0,16"/>"#, ["#...", "....", "...#"]),
        (r#"x="32" rotation="90"><polygon points="0,0 32,0 32,16 0,16"/>"#, [".#..", ".#..", "...#"]),
        (r#"><polygon points="0,0 48,0 48,48 32,48 32,16 16,16 16,48 0,48"/>"#, ["###.", "#.#.", "#.##"]),
        (r#"x="3" y="3" width="42" height="42"><ellipse/>"#, [".#..", "###.", ".#.#"]),
        (r#"x="2" y="19" width="60" height="26"><ellipse/>"#, ["....", ".##.", ".###"]),
        (r#"x="2" y="19" width="60" height="26"><capsule/>"#, ["....", "####", "####"]),
        (r#"x="2" y="2"><polyline points="0,0 0,28 40,28"/>"#, ["#...", "###.", "...#"]),
        (r#"><polyline points="0,16 32,16"/>"#, ["....", "##..", "...#"]),
        (r#"><polyline points="0,0 48,48"/>"#, ["#...", ".#..", "..##"]),
    ] {
        let wall = collision(&format!("<object {shape}</object>"));
        assert_eq!(rows(new(&wall)), blocked, "{shape}");
        assert_eq!(warned(old(&wall), &["only rectangles", "format = 2"]).grid().rows(), UNTOUCHED);
    }
    let corners = [(0, 0), (34, 0), (0, 34)].map(|(x, y)| json!({ "x": x, "y": y }));
    let layer = json!({ "type": "objectgroup", "name": "collision", "objects": [{ "x": 16, "polygon": corners }] });
    assert_eq!(walls(tmj(false, json!([layer]))).unwrap(), [".##.", ".#..", "...."]);
}

#[test]
fn shapes_have_limits() {
    let zigzag = |count| {
        let points: Vec<_> = (0..count).map(|n| format!("{}.25,{}", n % 32, n % 2 * 4096)).collect();
        format!(r#"<object><polyline points="{}"/></object>"#, points.join(" "))
    };
    assert_eq!(rows(new(&collision(&zigzag(1024)))), ["##..", "##..", "##.#"]);
    for shape in [zigzag(1025), r#"<object><polygon points="0,0 NaN,1 1e99,2"/></object>"#.into()] {
        old(&objects(&shape)).has_warning(&["over 1024 points or one that cannot be read"]);
    }
    let everywhere = r#"<object x="-4000" y="-4000" width="12000" height="12000"><ellipse/></object>"#.repeat(256);
    let large = tmx("", &collision(&everywhere)).replace(r#"width="4" height="3""#, r#"width="256" height="256""#);
    assert!(walls(large).unwrap_err().contains("over 16777216 steps"));
}

#[test]
fn no_number_upsets_a_shape() {
    let number = select(vec!["0", "-0.5", "8", "16", "1e-300", "47.999999", "1e7", "-1e7", "90"]);
    let kind = select(vec!["polygon", "polyline", "ellipse", "capsule"]);
    seeded(500, (vec(number, 12), kind), |(numbers, kind)| {
        let keys = ["x", "y", "width", "height", "rotation", "opacity"];
        let attributes: String = keys.iter().zip(&numbers).map(|(key, it)| format!(r#"{key}="{it}" "#)).collect();
        let points: Vec<_> = numbers[6..].chunks(2).map(|pair| pair.join(",")).collect();
        let shape = format!(r#"<object {attributes}><{kind} points="{}"/></object>"#, points.join(" "));
        let stamp = objects(&format!(r#"<object gid="536870921" {attributes}/>"#));
        let repeated = format!(r#"<imagelayer {attributes} repeatx="1"><image source="tiles.png"/></imagelayer>"#);
        let layers = [shaped_tileset(&shape), collision(&shape), stamp, dot("", 9), repeated].concat();
        if let Err(report) = new(&layers).load() {
            assert!(report.to_string().contains("the arrival is on a blocked tile"), "{report}");
        }
    });
}

/// Its tile 9 is two cells wide and two high.
fn shaped_tileset(shapes: &str) -> String {
    let head = r#"<tileset firstgid="9" name="trees" tilewidth="32" tileheight="32"><image source="tiles.png"/>"#;
    format!(r#"{head}{}<tile id="0">{}</tile></tileset>"#, property("shapes_collide", "true"), objects(shapes))
}

#[test]
fn a_tiles_own_shapes_block_where_its_picture_puts_them() {
    let tileset = shaped_tileset(r#"<object x="20" y="4" width="8" height="8"/>"#);
    let painted = |cell: u32| tileset.clone() + &layer("", &format!("0,0,0,0,{cell},0,0,0,0,0,0,0"));
    assert_eq!(rows(new(&painted(9))), [".#..", "....", "...#"]);
    assert_eq!(rows(new(&painted(0x8000_0009))), ["#...", "....", "...#"]);
    assert_eq!(rows(new(&painted(0xa000_0009))), ["....", ".#..", "...#"]);
    let stamp = |attributes| format!(r#"{tileset}<objectgroup><object gid="9" {attributes}/></objectgroup>"#);
    assert_eq!(rows(new(&stamp(r#"x="16" y="48""#))), ["....", "..#.", "...#"]);
    assert_eq!(rows(new(&stamp(r#"rotation="90""#))), ["....", ".#..", "...#"]);
    assert_eq!(warned(old(&painted(9)), &["tile (0, 1)", "\"trees\", ID 0", "format = 2"]).grid().rows(), UNTOUCHED);
    let unasked = painted(9).replace(&property("shapes_collide", "true"), "");
    assert_eq!(warned(new(&unasked), &["tile (0, 1)", "\"shapes_collide\""]).grid().rows(), UNTOUCHED);
    assert_eq!(rows(new(&painted(9).replace("true", "false"))), UNTOUCHED);
    let waived = painted(9).replace(r#"<tile id="0">"#, &format!(r#"<tile id="0">{}"#, property("collides", "false")));
    assert_eq!([rows(new(&waived)), rows(old(&tileset))], [UNTOUCHED; 2]);
}

#[test]
fn a_wall_that_blocks_nothing_is_warned_of() {
    let image = r#"<imagelayer name="collision" visible="0"><image source="tiles.png"/></imagelayer>"#;
    let whole_set = format!(r#"<tileset firstgid="9">{}</tileset>"#, property("collides", "true"));
    for (layers, parts) in [
        (collision(r#"<object x="16" y="16" width="40" height="4"/>"#), ["tile (2, 1)", "covers no tile's centre"]),
        (collision(r#"<object x="64" width="16" height="16"/>"#), ["tile (4, 0)", "outside the map"]),
        (collision(r#"<object x="8" y="8"><point/></object>"#), ["tile (0, 0)", "a point"]),
        (shaped_tileset(r#"<object width="32" height="2"/>"#) + &dot("", 9), ["ID 0", "no tile's centre"]),
        (dot(r#"offsety="16""#, 2), ["tile (0, 0)", "not its walls"]),
        (dot(r#"name="Obstacles""#, 1), ["\"Obstacles\"", "name it \"collision\""]),
        (r#"<objectgroup name="CollisionLayer"><object/></objectgroup>"#.into(), ["blocks nothing", "name it"]),
        (image.into(), ["an image layer", "blocks nothing"]),
        (whole_set, ["a whole tileset", "select its tiles"]),
    ] {
        new(&layers).has_warning(&parts);
    }
    new(&dot(r#"name="walls" offsety="-8""#, 2)).town();
    new("").edit("map.tmx", ",2</data>", ",1</data>").has_warning(&["has no wall", "\"collision\"", "\"collides\""]);
}

#[test]
fn a_polygon_stands_for_the_tile_under_its_centre() {
    let shape =
        |class| objects(&format!(r#"<object name="X" type="{class}"><polygon points="16,16 32,16 24,36"/></object>"#));
    let door = |town: Town| town.atlas().door("X").unwrap().tile;
    assert_eq!(door(new(&shape("door")).town()), Tile::new(1, 1));
    let tiny = objects(r#"<object name="X" type="door"><polyline points="16,16 18,18"/></object>"#);
    let kept = old(&tiny).load().unwrap();
    assert!(kept.warnings()[0].mend.contains("(1, 1)") && door(kept) == Tile::new(0, 0));
    let told = new(&shape("pond")).town().view("en").objects.remove(0);
    assert_eq!((told.x, told.y, told.width, told.height), (1, 1, 1.0, 1.25));
    let lamp = drawing(old(&shape("light"))).lights.remove(0);
    assert_eq!((lamp.x, lamp.y), (24.0, 26.0));
}

#[test]
fn a_map_with_no_arrival_is_told_which_object_may_be_it() {
    let lost = |layers: &str| new(layers).edit("map.tmx", r#"name="@" type="arrival""#, "");
    let spawn = objects(r#"<object name="Start Flag"/><object name="Spawn Point" x="24" y="40"><point/></object>"#);
    lost(&spawn).has_fault(&["tile (1, 2)", "no arrival", "\"Spawn Point\"", "Class"]);
    lost(&objects(r#"<object type="PlayerStart"/>"#)).has_fault(&["\"PlayerStart\""]);
    lost(&dot(r#"name="start""#, 1)).has_fault(&["a layer such as \"start\""]);
}

#[test]
fn a_layer_that_seems_meant_to_be_on_top_is_warned_of() {
    for name in ["Above Player", "abovePlayer2", "ROOFS", "tree_canopy", "Foreground", "Top Layer", "over"] {
        old(&dot(&format!(r#"name="{name}""#), 1)).has_warning(&[name, "\"plane\"", "under figures"]);
    }
    for name in ["Below Player", "shop front", "clover", "roof shadows", "Tile Layer 1"] {
        old(&dot(&format!(r#"name="{name}""#), 1)).town();
    }
    let group = |name, plane: &str| format!(r#"<group name="{name}">{plane}{}</group>"#, dot(r#"name="a""#, 1));
    old(&group("overhead", "")).has_warning(&["\"a\"", "under figures"]);
    old(&group("overhead", &property("plane", "ground"))).town();
    old(&(group("", &property("plane", "above")) + &dot(r#"name="b""#, 1))).has_warning(&["\"b\"", "under \"a\""]);
}

#[test]
fn what_is_set_in_the_wrong_place_is_warned_of() {
    let object = |attributes, inside: &str| objects(&format!("<object {attributes}>{inside}</object>"));
    new(&object(r#"gid="1""#, &property("plane", "above"))).has_warning(&["\"plane\" is for layers"]);
    new(&object(r#"name="a" type="post""#, &property("private", "true"))).has_warning(&["is for doors"]);
    new(&object(r#"name="a" type="door" width="32" height="16""#, "")).has_warning(&["tile (1, 0)", "only this tile"]);
    let ground =
        |tile: &str| new("").edit("map.tmx", "</tileset>", &format!(r#"<tile id="0" {tile}</tile></tileset>"#));
    ground(r#"type="light">"#).has_warning(&["tile (0, 0)", "no effect in a tile layer"]);
    ground(&format!(">{}", property("plane", "above"))).has_warning(&["this tile is drawn with its layer"]);
    ground(&format!(">{}", property("occasion", "rain"))).has_warning(&["this tile is always there"]);
    ground(r#"><animation><frame tileid="2" duration="0"/></animation>"#).has_warning(&["0 ms"]);
}

#[test]
fn what_is_not_drawn_is_warned_of() {
    let embedded = r#"<imagelayer><image format="png"><data encoding="base64">AAAA</data></image></imagelayer>"#;
    old(embedded).has_warning(&["embedded"]);
    old(&dot(r#"mode="multiply""#, 1)).has_warning(&["blend mode"]);
    old(r#"<tileset firstgid="9" source=":/automap-tiles.tsx"/>"#).has_warning(&["automapping"]);
    old("").edit("map.tmx", "<map ", r##"<map backgroundcolor="#80102030" "##).has_warning(&["drawn solid"]);
}

#[test]
fn order_opacity_tints_and_transparent_colours_reach_the_drawing() {
    let layers = r##"<group tintcolor="#33ff8000"><objectgroup tintcolor="#80ffff"><object template="ghost.tx"/>
        </objectgroup></group><imagelayer><image source="more.png" trans="00FF00"/></imagelayer>"##;
    let ghost = r#"<template><tileset firstgid="1" tilewidth="16" tileheight="16"><image source="tiles.png"
        trans="ff00ff"/></tileset><object gid="1" opacity="0.25"/></template>"#;
    let sketch = old(layers).with("ghost.tx", ghost).edit("map.tmx", "<map ", r#"<map renderorder="left-up" "#);
    let Drawing { cell_order, layers, tiles, .. } = drawing(sketch);
    assert_eq!(cell_order, Some(CellOrder::LeftUp));
    assert_eq!((layers[1].tint.as_deref(), layers[1].opacity), (Some("#808000"), 0.2));
    assert_eq!(layers[1].stamps[0].opacity, Some(0.25));
    let cleared: Vec<_> = tiles.iter().map(|art| art.transparent.as_deref()).collect();
    assert_eq!(cleared, [None, None, Some("#ff00ff"), Some("#00ff00")]);
}

#[test]
fn a_tile_is_scaled_by_its_tilesets_render_size_and_fill_mode() {
    let drawn = |attributes| {
        let tileset = format!(
            r#"<tileset firstgid="9" tilewidth="32" tileheight="64" {attributes}><tileoffset x="8" y="0"/>
            <image source="more.png"/></tileset>"#
        );
        let stamp = objects(r#"<object gid="9" y="32" width="32" height="32"/>"#);
        let Drawing { tiles, layers, .. } = drawing(old(&(tileset + &dot("", 9) + &stamp)));
        (tiles[2].size, tiles[2].centred, tiles[2].offset.0, boxes(&layers[2].stamps)[0])
    };
    let (stretched, fitted) = ([8.0, 32.0, 32.0, 32.0], [12.0, 32.0, 16.0, 32.0]);
    assert_eq!(drawn(""), (None, false, 8, stretched));
    assert_eq!(drawn(r#"tilerendersize="grid""#), (Some((16, 16)), false, 4, stretched));
    assert_eq!(drawn(r#"fillmode="preserve-aspect-fit""#), (None, false, 8, fitted));
    assert_eq!(drawn(r#"tilerendersize="grid" fillmode="preserve-aspect-fit""#), (Some((8, 16)), true, 2, fitted));
}

#[test]
fn a_tile_object_takes_the_sides_that_it_leaves_out_from_its_picture() {
    let layers = |size| {
        let tileset = r#"<tileset firstgid="9" tilewidth="99" tileheight="99">
            <tile id="0"><image source="more.png" width="32" height="64"/></tile></tileset>"#;
        format!(r#"{tileset}<objectgroup><object gid="9" {size}/></objectgroup>"#)
    };
    assert_eq!(boxes(&drawing(new(&layers(""))).layers[1].stamps), [[0.0, 0.0, 32.0, 64.0]]);
    assert_eq!(boxes(&drawing(new(&layers(r#"width="5""#))).layers[1].stamps), [[0.0, 0.0, 5.0, 64.0]]);
    old(&layers("")).with("more.png", png(32, 64)).has_warning(&["in format 1", "size"]);
}

#[test]
fn an_image_layer_repeats_across_the_map_and_may_have_its_old_position() {
    let image = |attributes| old(&format!(r#"<imagelayer {attributes}><image source="more.png"/></imagelayer>"#));
    let repeated = drawing(image(r#"repeatx="1" offsetx="5""#)).layers.remove(1);
    assert_eq!(boxes(&repeated.stamps), [-32.0, 0.0, 32.0].map(|x| [x, 64.0, 32.0, 64.0]));
    assert_eq!(drawing(image(r#"x="5" y="7""#)).layers[1].offset, (5.0, 7.0));
    assert_eq!(drawing(image(r#"x="5" y="7" offsetx="1""#)).layers[1].offset, (1.0, 0.0));
    image(r#"repeatx="1" repeaty="1""#).with("more.png", png(1, 1)).has_warning(&["repeat over 1024 times"]);
}
