//! What the host game is told of a map's objects.

use super::sketch::{Sketch, property};
use crate::Town;
use serde_json::{Value, json};

fn with(objects: &str) -> Sketch {
    Sketch::new().layers(&format!(r#"<objectgroup name="game">{objects}</objectgroup>"#))
}

fn told(sketch: &Sketch) -> Value {
    json!(sketch.town().view("en").objects)
}

#[test]
fn an_object_reaches_the_host_with_its_tile_and_its_typed_properties() {
    let chest = r#"<object name="gift" type="chest" x="16" y="32" width="32" height="8"><properties>
        <property name="coins" type="int" value="5"/><property name="locked" type="bool" value="true"/>
        <property name="code" value="007"/><property name="radius" type="float" value="1.5"/>
        <property name="note">salt &amp; pepper
&lt;b&gt;</property></properties></object>"#;
    let properties = json!({"coins": 5.0, "locked": true, "code": "007", "radius": 1.5, "note": "salt & pepper\n<b>"});
    let chest_as_told = json!({"name": "gift", "class": "chest", "layer": "game", "x": 2, "y": 2,
        "width": 2.0, "height": 0.5, "properties": properties});
    assert_eq!(told(&with(chest)), json!([chest_as_told]));
}

#[test]
fn the_towns_own_objects_are_sent_only_for_the_sake_of_other_properties() {
    assert_eq!(Town::built_in().view("en").objects.into_iter().map(|it| it.class).collect::<Vec<_>>(), ["fountain"]);
    assert_eq!(told(&with(r#"<object x="1" y="1" width="4" height="4"/><object type="light"/>"#)), json!([]));
    let lamp = format!(r#"<object type="light">{}</object>"#, property("switch", "left"));
    assert_eq!(told(&with(&lamp))[0]["properties"], json!({"switch": "left"}));
}

#[test]
fn an_objects_own_property_beats_its_templates() {
    let template = r#"{"type": "template", "object": {"type": "chest", "properties": [
        {"name": "coins", "type": "int", "value": 1}, {"name": "lid", "type": "string", "value": "red"}]}}"#;
    let chest = format!(r#"<object template="chest.tj">{}</object>"#, property("coins", "many"));
    assert_eq!(told(&with(&chest).with("chest.tj", template))[0]["properties"], json!({"coins": "many", "lid": "red"}));
}

#[test]
fn what_cannot_be_sent_is_warned_of_and_the_town_still_loads() {
    let chest = |inside: &str| format!(r#"<object type="chest">{inside}</object>"#);
    with(&chest(r#"<properties><property name="loot" type="class"/></properties>"#)).has_warning(&["loot", "a class"]);
    with(&chest(&property("note", &"a".repeat(2_000)))).has_warning(&["note", "too long"]);
    with(&chest(&property("note", &"a".repeat(1_000))).repeat(300)).has_warning(&["pass 256 KiB"]);
}
