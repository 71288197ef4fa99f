//! What a map that was made for another game seems to mean by its names. A guess is only ever told, never acted on.

use super::places::locate;
use crate::faults::{At, Report};
use crate::names::{closest, quote};
use crate::tiled::{Content, Layer, Map, Object, Shape};
use plaza_protocol::drawing::Plane;

const ABOVE: [&str; 9] =
    ["above", "roof", "rooftop", "overhead", "foreground", "canopy", "canopies", "treetop", "ceiling"];
/// These mean it only with no other subject: a shop's front is not in front.
const ABOVE_ALONE: [&str; 8] = ["over", "overlay", "top", "upper", "front", "fore", "fg", "fringe"];
const FILLERS: [&str; 9] = ["layer", "tile", "object", "player", "character", "sprite", "in", "on", "of"];
const BELOW: [&str; 4] = ["below", "under", "beneath", "shadow"];
const WALL: [&str; 9] =
    ["wall", "collision", "collider", "collide", "obstacle", "blocked", "solid", "barrier", "impassable"];
/// The likeliest first.
const ARRIVAL: [&str; 8] = ["arrival", "spawn", "spawnpoint", "start", "entry", "entrance", "player", "hero"];

/// In lower case, however they are joined: `AbovePlayer2` is `above` and `player`.
fn words(name: &str) -> Vec<String> {
    let letters: Vec<_> = name.chars().collect();
    let runs =
        letters.chunk_by(|a, b| a.is_alphabetic() && b.is_alphabetic() && !(a.is_lowercase() && b.is_uppercase()));
    runs.filter(|run| run[0].is_alphabetic()).map(|run| String::from_iter(run).to_lowercase()).collect()
}

fn is_among(word: &str, known: &[&str]) -> bool {
    known.contains(&word) || word.strip_suffix('s').is_some_and(|one| known.contains(&one))
}

fn mentions(name: &str, known: &[&str]) -> bool {
    words(name).iter().any(|word| is_among(word, known))
}

fn suggests_above(name: &str) -> bool {
    let alone = || words(name).iter().all(|word| is_among(word, &ABOVE_ALONE) || is_among(word, &FILLERS));
    (mentions(name, &ABOVE) || (mentions(name, &ABOVE_ALONE) && alone())) && !mentions(name, &BELOW)
}

/// `drawn` are the layers that show anything, back to front.
pub(super) fn warn_of_missing_planes(drawn: &[&Layer], report: &Report) {
    let mut raised = None;
    for layer in drawn {
        let name = quote(&layer.name);
        match layer.style.plane {
            Some(Plane::Standing | Plane::Above) => raised = Some(layer),
            Some(_) => {}
            None if layer.style.labels.iter().any(|label| suggests_above(label)) => {
                let mend =
                    "give it the string property \"plane\" with the value \"above\", or \"ground\" to keep it so";
                report.warn(
                    &layer.at,
                    format!("the layer {name} has no \"plane\", so it is drawn under figures"),
                    mend,
                );
            }
            None if let Some(raised) = raised => {
                let problem = format!(
                    "the layer {name} has no \"plane\", so it is drawn under {}, though Tiled shows it on top",
                    quote(&raised.name)
                );
                report.warn(&layer.at, problem, "move it down the list of layers, or give it the property \"plane\"");
            }
            None => {}
        }
    }
}

pub(super) fn warn_of_missing_walls(map: &Map, open: &[bool], report: &Report) {
    let is_bare_shape = |object: &Object| {
        object.class.is_empty() && !matches!(object.shape, Shape::Point | Shape::Text | Shape::Picture { .. })
    };
    // A misspelt "collision" has been warned of.
    let unclaimed = |layer: &&Layer| !layer.style.collision && closest(&layer.name, ["collision"]).is_none();
    for layer in map.layers.iter().filter(unclaimed).filter(|layer| layer.style.plane != Some(Plane::Above)) {
        let is_named = layer.style.labels.iter().any(|label| mentions(label, &WALL));
        let is_idle = match &layer.content {
            Content::Tiles(chunks) if is_named => {
                map.cells(chunks).next().is_some() && map.cells(chunks).all(|(index, _)| open[index])
            }
            Content::Objects(objects) => is_named && objects.iter().any(is_bare_shape),
            _ => false,
        };
        if is_idle {
            let problem = format!("the layer {} is not a collision layer, and blocks nothing", quote(&layer.name));
            report.warn(&layer.at, problem, "name it \"collision\" if all of it should block, or else not like a wall");
        }
    }
    // A town of format 1 has been played as it is.
    if !map.is_format_1 && open.iter().all(|open| *open) {
        let problem = "the map has no wall, so collectors walk over everything on it";
        let mend =
            "paint or draw the walls in a layer named \"collision\", or give tiles the bool property \"collides\"";
        report.warn(&map.at, problem, mend);
    }
}

/// Whether its name or class is one that other games give to an arrival.
pub(super) fn is_like_an_arrival(object: &Object) -> bool {
    mentions(&object.name, &ARRIVAL) || mentions(&object.class, &ARRIVAL)
}

/// Where a map with no arrival seems to have meant one, and how to make it so.
pub(super) fn meant_arrival(map: &Map) -> Option<(At, String)> {
    let set_class = "set its Class (Type before Tiled 1.9) to \"arrival\"";
    ARRIVAL.into_iter().find_map(|word| {
        let labelled = map.objects().find_map(|(layer, object)| {
            let label = [&object.name, &object.class].into_iter().find(|label| mentions(label, &[word]))?;
            Some((locate(map, layer, object).1, format!("if collectors arrive at {}, {set_class}", quote(label))))
        });
        labelled.or_else(|| {
            // "Above Player" is about drawing.
            let layer = map.layers.iter().find(|layer| word != "player" && mentions(&layer.name, &[word]))?;
            let name = quote(&layer.name);
            Some((layer.at.clone(), format!("a layer such as {name} is not one; put a point there, and {set_class}")))
        })
    })
}
