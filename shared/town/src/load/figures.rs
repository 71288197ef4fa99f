//! Reading figures.toml: dyes, the slots of a collector's figure, and how sprites stand.

use super::outline::Item;
use super::sprites::Sprites;
use crate::faults::At;
use crate::files::Source;
use crate::limits::{FILES_MAX, LIST_MAX, SLOTS_MAX};
use crate::names::{colour, fold, quote, suggest};
use crate::wardrobe::Wardrobe;
use plaza_protocol::drawing::Size;
use plaza_protocol::{Dye, Slot};
use std::collections::{BTreeMap, BTreeSet};

const PATH: &str = "figures.toml";
const PLAIN_SIZE: Size = Size { height: 1.5, foot: 1.0, centre: 0.5 };

pub(super) fn read(source: &Source, sprites: &Sprites) -> Option<(Wardrobe, BTreeMap<String, Size>)> {
    let file = Item::read(source, PATH, &At::file(PATH))?;
    let fields = file.fields(&["default", "echoes", "dyes", "slots", "sizes"]);
    let dyes: Vec<_> = fields.get("dyes").iter().flat_map(|dyes| dyes.entries(LIST_MAX)).filter_map(dye).collect();
    let (mut pieces, slots) = (BTreeSet::new(), fields.need("slots", "a [[slots]] with a slot and its names"));
    let listed = slots.map_or(&[][..], |slots| slots.list(SLOTS_MAX));
    let slots: Vec<_> = listed.iter().filter_map(|item| slot(item, &dyes, sprites, &mut pieces)).collect();
    let has_every_slot = !listed.is_empty() && slots.len() == listed.len();
    let mut wardrobe = Wardrobe { slots, dyes, ..Wardrobe::default() };

    if let Some((item, typed)) = fields.need("default", "default = \"body\"").and_then(|it| Some((it, it.text()?))) {
        match wardrobe.figure(&typed.split('+').map(str::trim).collect::<Vec<_>>().join("+")) {
            Ok(figure) => wardrobe.default = figure,
            Err(_) if !has_every_slot && !listed.is_empty() => {}
            Err(why) => item.fault(
                format!("the default figure cannot be worn: {why}"),
                "join one piece of each slot with +, and add a dye where the slot has dyes: body.peach+hat",
            ),
        }
    }
    if let Some(echoes) = fields.need("echoes", "echoes = [\"echo\"], the plain figures that replay walks") {
        let listed = echoes.list(LIST_MAX);
        wardrobe.echoes = listed.iter().filter_map(|echo| any_figure(echo, Some(&wardrobe), sprites)).collect();
        echoes.refuse_if_empty("list at least one plain figure");
    }
    Some((wardrobe, sizes(fields.get("sizes"), sprites)))
}

/// A townsperson's or an echo's figure, which need not follow the slots.
pub(super) fn any_figure(item: &Item, wardrobe: Option<&Wardrobe>, sprites: &Sprites) -> Option<String> {
    let layers: Vec<_> = item.text()?.split('+').map(str::trim).collect();
    if layers.len() > SLOTS_MAX {
        return item.refuse(format!("this figure has {} layers", layers.len()), format!("keep to {SLOTS_MAX}"));
    }
    for layer in &layers {
        let (sprite, dye) = layer.split_once('.').map_or((*layer, None), |(sprite, dye)| (sprite, Some(dye)));
        sprites.need(sprite, &item.at, item.report);
        if let Some((dye, wardrobe)) = dye.zip(wardrobe) {
            need_dye(dye, &wardrobe.dyes, item);
        }
    }
    Some(layers.join("+"))
}

fn need_dye(name: &str, dyes: &[Dye], item: &Item) {
    if dyes.iter().all(|dye| dye.name != name) {
        let mend = suggest(name, dyes.iter().map(|dye| dye.name.as_str()));
        item.fault(format!("{PATH} has no dye {}", quote(name)), mend);
    }
}

/// A figure's own punctuation cannot be in its words.
fn word<'t>(name: &'t str, item: &Item) -> Option<&'t str> {
    if name.contains(['+', '.']) {
        return item.refuse(format!("{} has a + or a full stop in it", quote(name)), "rename it");
    }
    item.as_name(name)
}

fn dye(item: &Item) -> Option<Dye> {
    let name = word(&item.key, item)?.into();
    let read = |typed| {
        colour(typed).or_else(|| item.refuse(format!("{} is not a colour", quote(typed)), "write it like #f6c9a0"))
    };
    Some(Dye { name, colour: item.text().and_then(read).unwrap_or_default() })
}

fn slot(item: &Item, dyes: &[Dye], sprites: &Sprites, pieces: &mut BTreeSet<String>) -> Option<Slot> {
    let fields = item.fields(&["slot", "names", "dyes", "optional"]);
    let slot = fields.need("slot", "slot = \"hat\"").and_then(Item::name);
    let names = fields.need("names", "names = [\"cap\"], the sprites that may fill it").map(|list| {
        list.refuse_if_empty("list at least one sprite");
        let piece = |(name, item): (&str, &Item)| {
            sprites.need(word(name, item)?, &item.at, item.report);
            if !pieces.insert(name.into()) {
                item.fault(format!("the piece {} is in two slots", quote(name)), "keep it in one");
            }
            Some(name.to_string())
        };
        list.names().into_iter().filter_map(piece).collect()
    });
    let own_dyes = fields.get("dyes").map(Item::names).unwrap_or_default();
    own_dyes.iter().for_each(|(name, item)| need_dye(name, dyes, item));
    let dyes = own_dyes.into_iter().map(|(name, _)| name.into()).collect();
    let optional = fields.get("optional").and_then(Item::flag).unwrap_or(false);
    Some(Slot { slot: slot?.into(), names: names?, dyes, optional })
}

/// What an entry leaves out is as in `default`.
fn sizes(table: Option<&Item>, sprites: &Sprites) -> BTreeMap<String, Size> {
    let entries = table.map_or(&[][..], |table| table.entries(FILES_MAX));
    let (defaults, others): (Vec<_>, Vec<_>) = entries.iter().partition(|entry| fold(&entry.key) == "default");
    if let Some(second) = defaults.get(1) {
        second.fault("the default size is given twice", "remove one");
    }
    let default = defaults.first().map_or(PLAIN_SIZE, |entry| size(entry, PLAIN_SIZE));
    let own = others.into_iter().map(|entry| {
        sprites.need(&entry.key, &entry.at, entry.report);
        (entry.key.clone(), size(entry, default))
    });
    own.chain([("default".into(), default)]).collect()
}

fn size(entry: &Item, otherwise: Size) -> Size {
    let fields = entry.fields(&["height", "foot", "centre", "center"]);
    let within = |item: Option<&Item>, low: f64, high: f64, meaning: &str| match (item?, item?.number()?) {
        (_, number) if (low..=high).contains(&number) => Some(number as f32),
        (item, number) => {
            item.refuse(format!("{} is {number}", quote(&item.key)), format!("give {meaning}, from {low} to {high}"))
        }
    };
    if let Some((_, second)) = fields.get("centre").zip(fields.get("center")) {
        second.fault("the centre is given twice", "remove one");
    }
    let centre = fields.get("centre").or(fields.get("center"));
    Size {
        height: within(fields.get("height"), 0.1, 8.0, "it in tiles").unwrap_or(otherwise.height),
        foot: within(fields.get("foot"), 0.0, 1.0, "a share of the frame's height").unwrap_or(otherwise.foot),
        centre: within(centre, 0.0, 1.0, "a share of the frame's width").unwrap_or(otherwise.centre),
    }
}
