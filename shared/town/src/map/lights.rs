//! A pool of light, from its object.

use crate::faults::Report;
use crate::names::{colour, quote};
use crate::tiled::{Layer, Map, Object, Shape};
use plaza_protocol::drawing::Light;

const LAMPLIGHT: &str = "#ffd9a0";
const LIGHT_RADIUS_TILES: f64 = 3.0;

pub(super) fn light(
    map: &Map,
    layer: &Layer,
    object: &Object,
    occasion: Option<String>,
    report: &Report,
) -> Option<Light> {
    let ((x, y), shift) = (object.centre(), map.shift(layer));
    let own_size =
        matches!(object.shape, Shape::Ellipse | Shape::Capsule).then(|| object.size.0.max(object.size.1) / 2.0);
    let radius = object.properties.radius.or(own_size).unwrap_or(LIGHT_RADIUS_TILES * f64::from(map.tile_size.0));
    if radius <= 0.0 {
        return report.refuse(&object.at, "this light has no size", "give it a \"radius\" in pixels, above zero");
    }
    let typed = object.properties.colour.as_deref().filter(|typed| !typed.is_empty()).unwrap_or(LAMPLIGHT);
    let Some(colour) = colour(typed) else {
        return report.refuse(&object.at, format!("this light's colour is {}", quote(typed)), "write it like #ffd9a0");
    };
    Some(Light { x: (x + shift.0) as f32, y: (y + shift.1) as f32, radius: radius as f32, colour, occasion })
}
