//! Turning a room's events into messages. Every text comes from this process's own town, whatever the link said.

use crate::moderation::Evidence;
use crate::recent::Deed;
use crate::{Act, Event, Portrait, Target};
use plaza_protocol::limits::{ID_CHARS_MAX, ITEM_CHARS_MAX};
use plaza_protocol::{Collector, CollectorId, Seat, ServerMs, ToClient};
use plaza_town::{Spot, Town};
use serde::{Deserialize, Serialize};

/// A figure. The only way in or out is through a town's wardrobe.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Outfit(String);

impl Outfit {
    pub fn of(town: &Town, asked: &str) -> Option<Self> {
        town.figure(asked).map(Self)
    }

    pub fn text(&self, town: &Town) -> String {
        town.figure(&self.0).unwrap_or_else(|| town.default_figure().into())
    }
}

pub fn collector(town: &Town, who: &Portrait) -> Collector {
    Collector {
        seat: who.seat,
        id: id(&who.id).cloned().unwrap_or_default(),
        handle: town.handle(who.handle),
        figure: who.figure.text(town),
        x: who.tile.x,
        y: who.tile.y,
        facing: who.facing,
        idle: who.idle,
        namesake: (who.namesake > 1).then_some(who.namesake),
        map: who.interior.and_then(|interior| town.atlas().name(interior.map)).map(Into::into),
    }
}

/// Nothing for an event that names what the town lacks, or for a step, since steps share a message.
pub fn message(town: &Town, event: &Event) -> Option<ToClient> {
    Some(match *event {
        Event::Joined { ref who, at } => ToClient::Joined { collector: collector(town, who), at },
        Event::Left { seat, at } => ToClient::Left { seat, at },
        Event::Stepped { .. } => return None,
        Event::Faced { seat, facing, at } => ToClient::Faced { seat, facing, at },
        Event::Entered { seat, to: Spot { map, tile }, facing, at, epoch } => {
            let map = town.atlas().name(map).map(Into::into);
            ToClient::Entered { seat, map, x: tile.x, y: tile.y, facing, at, epoch }
        }
        Event::Idle { seat, idle } => ToClient::Idle { seat, idle },
        Event::Dressed { seat, ref figure } => ToClient::Dressed { seat, figure: figure.text(town) },
        Event::Acted { seat, ref act, at } => acted(town, seat, act, at)?,
        Event::Corrected { tile, epoch } => ToClient::Correct { x: tile.x, y: tile.y, epoch },
        Event::DayPart { day_part, at } => ToClient::DayPart { day_part, at },
        Event::Occasions { occasions, at } => ToClient::Occasions { occasions: town.occasion_names(occasions), at },
        Event::Town(ref event) => {
            let is_known = town.townspeople().iter().any(|person| person.id == event.id());
            let is_somewhere = event.map().is_none_or(|map| town.atlas().interior(map).is_some());
            (is_known && is_somewhere).then(|| ToClient::Town(event.clone()))?
        }
    })
}

/// `shift_ms` takes a time from the room's clock to the report's.
pub fn evidence(town: &Town, deed: &Deed, shift_ms: i64) -> Option<Evidence> {
    match acted(town, Seat::default(), &deed.act, deed.at + shift_ms)? {
        ToClient::Said { line, at, .. } => Some(Evidence::Said { at, line }),
        ToClient::Emoted { emote, at, .. } => Some(Evidence::Emoted { at, emote }),
        ToClient::Shown { card, to, at, item, .. } => Some(Evidence::Shown { at, card, to, item }),
        _ => None,
    }
}

fn acted(town: &Town, seat: Seat, act: &Act, at: ServerMs) -> Option<ToClient> {
    Some(match *act {
        Act::Say(line) => town.can_say(line).then_some(ToClient::Said { seat, line, at })?,
        Act::Emote(emote) => ToClient::Emoted { seat, emote: town.emotes().get(emote)?.clone(), at },
        Act::Show { card, ref to, answer, ref item } => {
            let to = match to {
                Target::Townsperson(person) => town.townspeople().get(*person)?.id.clone(),
                Target::Collector(collector) => id(collector)?.0.to_string(),
            };
            // An item is the game's own id, signed by its back end. Clients look it up, and never show it.
            let item = item.clone().filter(|item| item.chars().count() <= ITEM_CHARS_MAX);
            ToClient::Shown { seat, card: town.cards().get(card)?.clone(), to, at, line: answer, item }
        }
    })
}

fn id(id: &CollectorId) -> Option<&CollectorId> {
    let is_base64 = id.0.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-' || byte == b'_');
    (is_base64 && id.0.len() <= ID_CHARS_MAX).then_some(id)
}
