//! What clients are given to draw.

use super::sketch::{Sketch, png, property};
use plaza_protocol::drawing::{Drawing, Light, Patch, Plane, Size, Stamp};

fn drawing(sketch: &Sketch) -> Drawing {
    sketch.town().view("en").drawing
}

fn layer(attributes: &str, first_cells: &str) -> String {
    let cells = format!("{first_cells}{}", ",0".repeat(60 - first_cells.split(',').count()));
    format!(r#"<layer {attributes}><data encoding="csv">{cells}</data></layer>"#)
}

#[test]
fn cells_keep_their_flips_and_name_pictures_cut_by_margin_and_spacing() {
    let tileset = r#"<tileset firstgid="9" tilewidth="16" tileheight="20" margin="1" spacing="2"><tileoffset x="3" y="-4"/>
        <image source="more.png"/><tile id="0"><animation><frame tileid="1" duration="90"/><frame tileid="2" duration="60"/>
        </animation></tile></tileset>"#;
    let sketch = Sketch::new().with("more.png", png(36, 44)).layers(&(layer("", "2684354569,12,268435468") + tileset));
    let Drawing { layers, tiles, images, .. } = drawing(&sketch);
    assert_eq!(layers[1].cells[..4], [0xa000_0003, 4, 4, 0]);
    assert_eq!(tiles[2].frames, [(Patch(1, 19, 1, 16, 20), 90), (Patch(1, 1, 23, 16, 20), 60)]);
    assert_eq!((&tiles[3].frames[..], tiles[3].offset), (&[(Patch(1, 19, 23, 16, 20), 0)][..], (3, -4)));
    assert_eq!(images[..2], ["tiles.png", "more.png"]);
}

#[test]
fn groups_pass_down_their_plane_opacity_offset_and_hiding() {
    let (inner, hidden) = (layer(r#"name="leaves" opacity="0.5" offsetx="1""#, "1"), layer(r#"name="notes""#, "1"));
    let groups = format!(
        r#"<group opacity="0.5" offsetx="2" offsety="3">{}{inner}</group><group visible="0">{hidden}</group>"#,
        property("Plane", "Above")
    );
    let layers = drawing(&Sketch::new().layers(&groups)).layers;
    let told: Vec<_> = layers.iter().map(|it| (it.name.as_str(), it.plane, it.opacity, it.offset)).collect();
    assert_eq!(told, [("ground", Plane::Ground, 1.0, (0.0, 0.0)), ("leaves", Plane::Above, 0.25, (3.0, 3.0))]);
}

#[test]
fn tile_objects_and_image_layers_become_stamps() {
    let layers = r#"<tileset firstgid="20" objectalignment="bottom"><tileoffset x="0" y="2"/>
        <tile id="5" x="8" y="4" width="10" height="20"><image source="things.png"/></tile></tileset>
        <objectgroup><object gid="25" x="50" y="90" width="20" height="40"/><object gid="2147483673" x="50" y="30"/>
        <object gid="25" visible="0"/></objectgroup><imagelayer offsetx="5"><image source="things.png"/></imagelayer>"#;
    let Drawing { layers, tiles, .. } = drawing(&Sketch::new().with("things.png", png(30, 40)).layers(layers));
    let stamp = |tile, x, y, width, height| Stamp { tile, x, y, width, height, rotation: 0.0, opacity: None };
    assert_eq!(layers[1].stamps, [stamp(0x8000_0003, 45.0, 32.0, 10.0, 20.0), stamp(3, 40.0, 94.0, 20.0, 40.0)]);
    assert_eq!((&layers[2].stamps[..], layers[2].offset), (&[stamp(4, 0.0, 40.0, 30.0, 40.0)][..], (5.0, 0.0)));
    assert_eq!([tiles[2].frames[0].0, tiles[3].frames[0].0], [Patch(1, 8, 4, 10, 20), Patch(1, 0, 0, 30, 40)]);
}

#[test]
fn an_infinite_maps_places_stamps_and_lights_move_with_its_crop() {
    let lamp = r#"<objectgroup><object gid="1" x="32" y="32"/><object type="light" x="16" y="16" width="32" height="32"><ellipse/></object></objectgroup>"#;
    let finite = Sketch::new().layers(lamp);
    let infinite = (finite.clone().edit("map.tmx", "<map ", "<map infinite=\"1\" "))
        .edit("map.tmx", "\"csv\">", r#""csv"><chunk x="-16" y="32" width="10" height="6">"#)
        .edit("map.tmx", "</data>", "</chunk></data>")
        .edit("map.tmx", r#"name="places""#, r#"offsetx="-256" offsety="512""#)
        .edit("map.tmx", r#"x="32" y="32""#, r#"x="-224" y="544""#)
        .edit("map.tmx", r#"x="16" y="16""#, r#"x="-240" y="528""#);
    let (finite, infinite) = (finite.town().view("en"), infinite.town().view("en"));
    assert_eq!(
        finite.drawing.lights,
        [Light { x: 32.0, y: 32.0, radius: 16.0, colour: "#ffd9a0".into(), occasion: None }]
    );
    assert_eq!((infinite.arrival, infinite.doors, infinite.drawing), (finite.arrival, finite.doors, finite.drawing));
}

#[test]
fn a_light_takes_its_radius_and_tileds_colour() {
    let properties =
        r##"<properties><property name="radius" value="40"/><property name="color" value="#FF102030"/></properties>"##;
    let light =
        format!(r#"<objectgroup><object class="light" x="5" y="6">{properties}<point/></object></objectgroup>"#);
    assert_eq!(
        drawing(&Sketch::new().layers(&light)).lights,
        [Light { x: 5.0, y: 6.0, radius: 40.0, colour: "#102030".into(), occasion: None }]
    );
}

#[test]
fn sheets_come_as_hashes_or_arrays_and_a_loose_frame_beats_them() {
    let rectangle = r#""frame": {"x": 8, "y": 0, "w": 8, "h": 12}"#;
    let hash = format!(r#"{{"frames": {{"body_toward_idle0.png": {{{rectangle}}}, "emote_wave": {{{rectangle}}}}}}}"#);
    let array =
        format!(r#"{{"frames": [{{"filename": "cap_right_walk0", {rectangle}}}], "meta": {{"image": "art.png"}}}}"#);
    let sketch = (Sketch::new().with("sprites/a.json", hash).with("sprites/a.png", png(16, 12)))
        .with("sprites/hats/b.json", array)
        .with("sprites/hats/art.png", png(16, 12))
        .with("sprites/.DS_Store", "litter");
    let Drawing { frames, images, .. } = drawing(&sketch);
    let told: Vec<_> =
        frames.iter().map(|(name, it)| (name.as_str(), images[it.0 as usize].as_str(), it.1, it.3)).collect();
    assert_eq!(
        told,
        [
            ("body_toward_idle0", "sprites/body_toward_idle0.png", 0, 16),
            ("cap_right_walk0", "sprites/hats/art.png", 8, 8),
            ("cap_toward_idle0", "sprites/cap_toward_idle0.png", 0, 16),
            ("emote_wave", "sprites/a.png", 8, 8),
        ]
    );
}

#[test]
fn a_size_takes_what_it_leaves_out_from_the_default() {
    let sizes = "optional = true\n[sizes.cap]\ncenter = 0.25\n[sizes.default]\nheight = 2";
    let sizes = drawing(&Sketch::new().edit("figures.toml", "optional = true", sizes)).sizes;
    assert_eq!(sizes["cap"], Size { height: 2.0, foot: 1.0, centre: 0.25 });
    assert_eq!(drawing(&Sketch::new()).sizes["default"], Size { height: 1.5, foot: 1.0, centre: 0.5 });
}

#[test]
fn only_the_images_in_use_are_served_and_only_they_count_in_the_version() {
    let town = Sketch::new().with("draft.png", png(1, 1)).town();
    assert_eq!(town.image("tiles.png"), Some((&png(64, 32)[..], "image/png")));
    assert!(
        ["draft.png", "town.toml", "./tiles.png", "../tiles.png", ""].iter().all(|path| town.image(path).is_none())
    );
    assert_eq!(town.version(), Sketch::new().town().version());
    for changed in [Sketch::new().with("tiles.png", png(64, 48)), Sketch::new().edit("town.toml", "1230", "1231")] {
        assert_ne!(changed.town().version(), town.version());
    }
}
